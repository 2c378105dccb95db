// `torch.func.functional_call`: a module's call, with other tensors in the places of its own.
import { PyDict } from '../../../python/containers/dict';
import { PySequence, PyTuple } from '../../../python/containers/sequences';
import { call } from '../../../python/core/calling';
import { unsupportedError, valueError } from '../../../python/core/errors';
import { anything, flag, unsupportedUnless, withDefault } from '../../../python/core/params';
import { repr, str } from '../../../python/core/repr';
import type { Value } from '../../../python/core/value';
import { pythonFunction, setting } from '../core/python';
import { TorchTensor } from '../core/values';
import { entriesOf, isModule, tableOf } from '../nn/module/type';

interface Place {
  readonly path: string;
  readonly table: PyDict;
  readonly name: string;
  readonly original: Value;
}

/** Every parameter and buffer, under each dotted name that leads to it. */
function placesIn(module: Value, prefix = ''): Place[] {
  if (!isModule(module)) return [];
  const own = (['_parameters', '_buffers'] as const).flatMap((kind) =>
    entriesOf(module, kind).map(([name, original]) => ({
      path: prefix + name,
      table: tableOf(module, kind),
      name,
      original,
    })),
  );
  return [...own, ...entriesOf(module, '_modules').flatMap(([name, child]) => placesIn(child, `${prefix}${name}.`))];
}

const pairsOf = (dict: Value): [string, Value][] => {
  if (dict instanceof PyDict) return Array.from(dict.entries(), ({ key, value }) => [str(key), value]);
  throw unsupportedError(`Giving functional_call ${repr(dict)} in place of a dict`);
};

function replacementsIn(given: Value): Map<string, Value> {
  const pairs = (given instanceof PySequence ? given.items : [given]).flatMap(pairsOf);
  const replacements = new Map(pairs);
  if (replacements.size === pairs.length && pairs.every(([, value]) => value instanceof TorchTensor))
    return replacements;
  throw unsupportedError('Giving functional_call a name twice, or something other than a tensor');
}

/** What stands in for the tensor at `place`, given under its own name or that of a place which shares the tensor. */
function tiedReplacement(place: Place, places: Place[], replacements: Map<string, Value>): Value | undefined {
  const tied = places.filter((other) => other === place || (other.original ?? undefined) === place.original);
  const given = new Set(tied.flatMap(({ path }) => replacements.get(path) ?? []));
  if (given.size <= 1) return [...given][0];
  const names = tied.map(({ path }) => repr(path)).sort();
  throw valueError(
    `functional_call got multiple values for keys [${names.join(', ')}], which are tied. Consider using tie_weights=False`,
  );
}

export const functionalCall = pythonFunction('torch.func.functional_call', {
  doc: 'Calls a module with these tensors in place of its parameters and buffers of the same names.',
  params: {
    module: anything,
    parameter_and_buffer_dicts: anything,
    args: setting(null),
    kwargs: setting(null),
    tie_weights: withDefault(flag, true),
    strict: unsupportedUnless(false),
  },
  run({ module, parameter_and_buffer_dicts: given, args, kwargs, tie_weights }) {
    const [places, replacements] = [placesIn(module), replacementsIn(given)];
    const stranger = [...replacements.keys()].find((name) => places.every(({ path }) => path !== name));
    if (stranger !== undefined) throw unsupportedError(`Replacing '${stranger}', which is no parameter or buffer,`);
    const swaps = places.flatMap((place) => {
      const value = tie_weights ? tiedReplacement(place, places, replacements) : replacements.get(place.path);
      return value === undefined ? [] : [{ ...place, value }];
    });
    const positional = args instanceof PyTuple ? args.items : args === null ? [] : [args];
    for (const { table, name, value } of swaps) table.setItem(name, value);
    try {
      return call(module, positional, new Map(kwargs === null ? [] : pairsOf(kwargs)));
    } finally {
      for (const { table, name, path, original } of swaps) {
        // A buffer that the call assigned anew goes back to the caller's dict.
        if (given instanceof PyDict && replacements.has(path)) given.setItem(path, table.get(name) ?? null);
        table.setItem(name, original);
      }
    }
  },
});
