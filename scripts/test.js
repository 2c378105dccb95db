// `npm test`: every check, each run even if an earlier one failed, and then one line that counts them.
import { exec } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { installPackages, succeeds } from './commands.js';

installPackages();
const { ensureChromium } = await import('./browser.js');
const CHROMIUM = ensureChromium();

const folder = mkdtempSync(join(tmpdir(), 'stridescope-'));
const report = join(folder, 'report.json');
const COMPILED = join(folder, 'compiled');
let passed = 0;
const failures = [];
let failed = 0;

/** A step that failed, or ran no check, counts as a failure whatever its counts say. */
function record(name, isGood, counts) {
  const bad = Math.max(counts.bad, isGood && counts.good > 0 ? 0 : 1);
  passed += counts.good;
  failed += bad;
  if (bad > 0) failures.push(name);
}

/** Each is one check that keeps to one core, so they run side by side, and each prints when it ends. */
function check(name, command) {
  return new Promise((resolve) => {
    exec(`${command} 2>&1`, { maxBuffer: 2 ** 28 }, (error, output) => {
      process.stdout.write(`\n== ${name}\n${output}`, resolve);
      record(name, !error, { good: Number(!error), bad: 0 });
    });
  });
}

/** `count` reads the runner's report. A skipped test counts as failed. */
function suite(name, command, count) {
  console.log(`\n== ${name}`);
  rmSync(report, { force: true });
  const isGood = succeeds(command, { CHROMIUM, COMPILED, PLAYWRIGHT_JSON_OUTPUT_NAME: report });
  try {
    record(name, isGood, count(JSON.parse(readFileSync(report, 'utf8'))));
  } catch {
    record(name, false, { good: 0, bad: 1 });
  }
}

await Promise.all([
  check('lint', 'npm run --silent lint'),
  check('types', 'npm run --silent typecheck'),
  check('layers', 'npm run --silent layers'),
  check('build', 'npm run --silent build'),
  check('compile', `node scripts/compile.js "${COMPILED}"`),
]);
suite(
  'unit, component and conformance tests',
  `npx vitest run --reporter=dot --reporter=json --outputFile.json="${report}"`,
  ({ numPassedTests, numTotalTests }) => ({ good: numPassedTests, bad: numTotalTests - numPassedTests }),
);
suite('browser and command-line tests', 'npx playwright test --reporter=dot,json', ({ stats }) => ({
  good: stats.expected,
  bad: stats.unexpected + stats.flaky + stats.skipped,
}));

rmSync(folder, { recursive: true });
if (failures.length > 0) console.log(`\nFailed: ${failures.join('; ')}`);
console.log(`\n${passed} passed, ${failed} failed`);
process.exitCode = failed > 0 ? 1 : 0;
