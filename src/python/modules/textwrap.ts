import { keywordBuiltin } from '../builtins/signatures';
import { PyModule } from '../core/module';
import { string, unsupported } from '../core/params';
import { splitLines, strip } from '../text/splitting';

function dedent(text: string): string {
  const lines = text.split('\n').map((line) => (/^[ \t]+$/.test(line) ? '' : line));
  const [first = '', ...others] = lines.filter((line) => line !== '').map((line) => /^[ \t]*/.exec(line)?.[0] ?? '');
  let margin = first;
  for (const indentation of others) while (!indentation.startsWith(margin)) margin = margin.slice(0, -1);
  return lines.map((line) => line.slice(margin.length)).join('\n');
}

export const textwrapModule = new PyModule('textwrap', {
  members: [
    keywordBuiltin('textwrap.dedent', {
      doc: 'The text without the indentation that all its lines share.',
      params: { text: string },
      run: ({ text }) => dedent(text),
    }),
    keywordBuiltin('textwrap.indent', {
      doc: 'The text with a prefix on each line that is not blank.',
      params: { text: string, prefix: string, predicate: unsupported },
      run: ({ text, prefix }) =>
        splitLines(text, true)
          .map((line) => (strip(line) ? prefix + line : line))
          .join(''),
    }),
  ],
  realNames: 'TextWrapper fill shorten wrap',
});
