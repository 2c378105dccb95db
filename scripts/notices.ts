// The licences of the code and fonts that a build takes from other packages. Vite's own list leaves out what workers
// and style sheets bring in.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Plugin, Rolldown } from 'vite';

const PACKAGE_FOLDER = /^[^\0]*node_modules\/(@[^/]+\/)?[^/]+/;
const NOTICE_FILE = /^(licen[cs]e|copying|notice|third-?party-?notices)/i;

function noticeOf(folder: string): string {
  const read = (file: string): string => readFileSync(join(folder, file), 'utf8').replaceAll('\r', '').trim();
  const { name, version, license = 'see below' } = JSON.parse(read('package.json'));
  const texts = readdirSync(folder).filter((file) => NOTICE_FILE.test(file));
  return [`${name} ${version} (${license})`, ...texts.map(read)].join('\n\n');
}

function sourcesOf(output: Rolldown.OutputAsset | Rolldown.OutputChunk): readonly string[] {
  return output.type === 'chunk' ? output.moduleIds : output.originalFileNames;
}

/** `gather` goes in each worker's build, and `write` in the main one, which ends after them. */
export function thirdPartyNotices(): { gather: Plugin; write: Plugin } {
  const folders = new Set<string>();
  const gatherFrom = (bundle: Rolldown.OutputBundle): void => {
    for (const path of Object.values(bundle).flatMap(sourcesOf)) {
      const folder = PACKAGE_FOLDER.exec(path)?.[0];
      if (folder) folders.add(folder);
    }
  };
  return {
    gather: { name: 'gather-notices', generateBundle: (_options, bundle) => gatherFrom(bundle) },
    write: {
      name: 'write-notices',
      generateBundle(_options, bundle) {
        gatherFrom(bundle);
        const notices = [...new Set([...folders].map(noticeOf))].sort();
        const source = ['This build of Stridescope contains parts of these packages.', ...notices].join(
          `\n\n${'='.repeat(80)}\n`,
        );
        this.emitFile({ type: 'asset', fileName: 'third-party-notices.txt', source: `${source}\n` });
      },
    },
  };
}
