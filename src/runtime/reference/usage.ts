import type { Library } from '../../libraries/library';
import type { Observer } from '../../python/core/observer';
import { typeOf } from '../../python/core/type';
import type { Value } from '../../python/core/value';
import { runAside } from './run-aside';

const ignore = (): void => undefined;

/** The functions, classes, methods and attributes that a program reaches. Only a run can tell whose `sum` `x.sum` is. */
export function membersUsedBy(text: string, modules: Library): Set<Value | undefined> {
  const used = new Set<Value | undefined>();
  const observer: Observer = {
    depth: 0,
    enter: () => 0,
    leave: ignore,
    bind: ignore,
    discard: ignore,
    endOperation: ignore,
    beginOperation(node, { values: [receiver], callee }) {
      const access = node.kind === 'call' ? node.callee : node;
      const isOfInstance = access.kind === 'attribute' && receiver !== null;
      used.add(isOfInstance ? typeOf(receiver).lookup(access.name) : callee);
      return 0;
    },
  };
  runAside(text, modules, observer);
  return used;
}
