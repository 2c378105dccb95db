// Reading the engine's records: which operation made a version, what it was given, and what its links are.
import type { KernelArguments } from '../../engine/backend';
import { asItWas } from '../../engine/history';
import type { Link, Operation } from '../../engine/operation';
import type { Storage } from '../../engine/storage';
import type { Snapshot, Tensor } from '../../engine/tensor';

export function operationThatMade(storage: Storage, version: number): Operation | undefined {
  return version === 0 ? storage.creation : storage.writeThatMade(version)?.operation;
}

/** Whether it has cells whose values were worked out from other tensors, rather than made from nothing. */
export function isComputed({ tensor: { size, storage }, version }: Snapshot): boolean {
  const { primitive, lineage } = storage.creation ?? {};
  const imports = primitive === 'literal' ? lineage?.imports() : undefined;
  return size > 0 && (version > 0 || Boolean(lineage?.inputs.length || imports?.length));
}

/** The version of an input's storage that the operation read. A write's target is read as it was just before. */
export function versionRead({ lineage, version }: Operation, { storage }: Tensor): number {
  return lineage?.inputs.find(({ tensor }) => tensor.storage === storage)?.version ?? version - 1;
}

type Arguments = KernelArguments & { readonly assign: KernelArguments['copy'] };

/** What an operation was given, if it is this primitive and its record was kept. */
export function argumentsOf<Name extends keyof Arguments>(
  operation: Operation | undefined,
  name: Name,
): Arguments[Name] | undefined {
  return operation?.primitive === name ? (operation.lineage?.args as Arguments[Name] | undefined) : undefined;
}

class DroppedValues extends Error {}

/** Undefined when the record, or values that its rule needs, were dropped. */
export function linksOf(operation: Operation): Link[] | undefined {
  try {
    return operation.lineage?.links((tensor) => {
      const then = asItWas({ tensor, version: versionRead(operation, tensor) });
      if (!then) throw new DroppedValues();
      return then;
    });
  } catch (thrown) {
    if (thrown instanceof DroppedValues) return undefined;
    throw thrown;
  }
}
