// From an empty cache to the first picture, beside Pyodide's first `print`.

import { median, printSection } from '../figures.js';
import { inNewBrowser, linkTo, notebookText } from './browsing.js';
import { loadCold } from './first-picture.js';
import { host } from './host.js';

const TURNS = 5;
const NETWORKS = { loopback: undefined, '50 Mbit/s, 30 ms': { megabits: 50, roundTrip: 30 } };

async function rowsOn(folder, [networkName, network]) {
  const site = await host([folder], { network });
  const pyodide = await host(['bench/page/pyodide', 'bench/node_modules/pyodide'], { network });
  const contenders = [
    { name: 'Pyodide, without NumPy', server: pyodide, loads: [] },
    { name: 'The welcome notebook', server: site, loads: [] },
    { name: 'A PyTorch link', server: site, fragment: linkTo(notebookText('attention')), loads: [] },
  ];
  // The first turn only has the host compress its files.
  for (let turn = 0; turn <= TURNS; turn++) {
    for (const { server, fragment, loads } of contenders) {
      const load = await inNewBrowser((page) => loadCold(page, server, fragment));
      if (turn > 0) loads.push(load);
    }
  }
  site.close();
  pyodide.close();
  const times = contenders.map(({ loads }) => median(loads.map(({ milliseconds }) => milliseconds)));
  return contenders.map(({ name, loads }, position) => ({
    Page: name,
    Network: networkName,
    'Median, ms': times[position],
    "Share of Pyodide's": times[position] / times[0],
    'Gzipped script and Wasm, kB': Math.max(...loads.map(({ bytes }) => bytes)) / 1000,
  }));
}

export async function measure(folder) {
  const rows = [];
  for (const network of Object.entries(NETWORKS)) rows.push(...(await rowsOn(folder, network)));
  printSection('Cold load to the first picture', rows);
}
