import { keywordBuiltin } from '../builtins/signatures';
import { standardOutput, writeTo } from '../builtins/streams';
import type { Arguments, NativeFunction } from '../core/define';
import { valueError } from '../core/errors';
import { checkStringLength } from '../core/limits';
import { PyModule } from '../core/module';
import { anything, flag, int, keywordOnly, optional, withDefault } from '../core/params';
import type { Value } from '../core/value';
import { prettyFormat } from '../text/pretty-printing';

const layoutParams = {
  indent: withDefault(int, 1),
  width: withDefault(int, 80),
  depth: optional(int),
  compact: keywordOnly(withDefault(flag, false)),
  sort_dicts: keywordOnly(withDefault(flag, true)),
  underscore_numbers: keywordOnly(withDefault(flag, false)),
};

function layOut(value: Value, { sort_dicts, underscore_numbers, ...layout }: Arguments<typeof layoutParams>): string {
  if (layout.indent < 0) throw valueError('indent must be >= 0');
  if (layout.depth !== undefined && layout.depth <= 0) throw valueError('depth must be > 0');
  if (layout.width === 0) throw valueError('width must be != 0');
  checkStringLength(layout.indent);
  return prettyFormat(value, { ...layout, sortsDicts: sort_dicts, groupsDigits: underscore_numbers });
}

function printer(name: string, sortsDicts: boolean): NativeFunction {
  return keywordBuiltin(`pprint.${name}`, {
    doc: `Prints a value within the width, with the keys of dicts ${sortsDicts ? 'sorted' : 'in their own order'}.`,
    params: {
      object: anything,
      stream: optional(anything),
      ...layoutParams,
      sort_dicts: keywordOnly(withDefault(flag, sortsDicts)),
    },
    run: ({ object, stream = standardOutput(), ...layout }) => writeTo(stream, `${layOut(object, layout)}\n`),
  });
}

export const pprintModule = new PyModule('pprint', {
  members: [
    printer('pprint', true),
    printer('pp', false),
    keywordBuiltin('pprint.pformat', {
      doc: 'The text that pprint would print.',
      params: { object: anything, ...layoutParams },
      run: ({ object, ...layout }) => layOut(object, layout),
    }),
  ],
  realNames: 'PrettyPrinter isreadable isrecursive saferepr',
});
