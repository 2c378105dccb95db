// The corner of `os` that scripts touch before they start. Each run has an empty environment of its own, and no files.

import { builtin, keywordBuiltin } from '../builtins/signatures';
import { PyDict } from '../containers/dict';
import { PyTuple } from '../containers/sequences';
import { getAttribute } from '../core/attributes';
import { tryString } from '../core/conversion';
import type { NativeFunction } from '../core/define';
import { typeError } from '../core/errors';
import { Placeholder, PyModule } from '../core/module';
import { anything, rest, string, withDefault } from '../core/params';
import { typeName } from '../core/type';
import type { Value } from '../core/value';
import { contains, getItem } from '../operations/items';

class Environment extends PyDict {
  override setItem(key: Value, value: Value): void {
    const stray = [key, value].find((each) => tryString(each) === undefined);
    if (stray !== undefined) throw typeError(`str expected, not ${typeName(stray)}`);
    super.setItem(key, value);
  }
}

const getenv = keywordBuiltin('os.getenv', {
  doc: 'The value of a variable that the program has put in os.environ.',
  params: { key: string, default: withDefault(anything, null) },
  run({ key, default: fallback }) {
    const environment = getAttribute(osModule, 'environ');
    return contains(environment, key) ? getItem(environment, key) : fallback;
  },
});

function joinPath(path: string, part: string): string {
  if (part.startsWith('/')) return part;
  return path === '' || path.endsWith('/') ? path + part : `${path}/${part}`;
}

function splitPath(path: string): [directory: string, name: string] {
  const end = path.lastIndexOf('/') + 1;
  return [path.slice(0, end).replace(/(?<=[^/])\/+$/, ''), path.slice(end)];
}

/** The dots that a name starts with begin no extension. */
function splitExtension(path: string): [stem: string, extension: string] {
  const extension = /[^.]\.*?(\.[^.]*)$/.exec(splitPath(path)[1])?.[1] ?? '';
  return [path.slice(0, path.length - extension.length), extension];
}

const ofPath = (name: string, doc: string, compute: (path: string) => Value): NativeFunction =>
  builtin(`os.path.${name}`, { doc, params: { p: string }, run: ({ p }) => compute(p) });

export const pathModule = new PyModule('os.path', {
  members: [
    builtin('os.path.join', {
      doc: 'The parts of a path, with slashes between them.',
      params: { a: string, p: rest(string) },
      run: ({ a, p }) => p.reduce(joinPath, a),
    }),
    ofPath('split', 'The directory and the last part.', (path) => new PyTuple(splitPath(path))),
    ofPath('dirname', 'All but the last part.', (path) => splitPath(path)[0]),
    ofPath('basename', 'The last part.', (path) => splitPath(path)[1]),
    ofPath('splitext', 'The path without its extension, and that.', (path) => new PyTuple(splitExtension(path))),
    ...['abspath', 'realpath', 'expanduser'].map((name) =>
      ofPath(
        name,
        'Stands for a path in a file system, which there is none of.',
        () => new Placeholder('An absolute path'),
      ),
    ),
  ],
  isFragment: true,
});

export const osModule: PyModule = new PyModule('os', {
  members: [getenv],
  values: { path: pathModule, sep: '/', pardir: '..', curdir: '.' },
  variables: () => ({ environ: new Environment() }),
  isFragment: true,
});
