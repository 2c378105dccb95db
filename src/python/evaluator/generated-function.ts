import { BoundMethod } from '../core/calling';
import { addressOf } from '../core/identity';
import { type Keywords, PyObject, type Value } from '../core/value';
import { bindArguments, type Signature } from './arguments';
import { functionType } from './functions';

export interface GeneratedParameter {
  readonly name: string;
  readonly isKeywordOnly?: boolean;
  readonly default?: Value;
}

/** A function that Python writes for a class, such as a dataclass's `__init__`. It binds and fails as a `def` does. */
export class GeneratedFunction extends PyObject {
  readonly type = functionType;
  signature: Signature;
  override readonly ownAttributes: Map<string, Value>;

  /** The keyword-only parameters come last. `body` gets a value for each parameter, in order. */
  constructor(
    qualifiedName: string,
    parameters: readonly GeneratedParameter[],
    private readonly body: (values: readonly Value[]) => Value,
  ) {
    super();
    this.signature = {
      qualifiedName,
      parameters: parameters.map(({ name, isKeywordOnly }) => ({
        name,
        passing: isKeywordOnly ? 'keywordOnly' : 'either',
      })),
      positionalCount: parameters.filter(({ isKeywordOnly }) => !isKeywordOnly).length,
      defaults: parameters.map((parameter) => parameter.default),
    };
    const name = qualifiedName.slice(qualifiedName.lastIndexOf('.') + 1);
    this.ownAttributes = new Map(Object.entries({ __name__: name, __qualname__: qualifiedName, __doc__: null }));
  }

  override call(positional: readonly Value[], keywords?: Keywords): Value {
    const values = new Array<Value>(this.signature.parameters.length);
    bindArguments(this.signature, values, positional, keywords);
    return this.body(values);
  }

  override getFor(instance: Value): Value {
    return new BoundMethod(instance, this);
  }

  override repr(): string {
    return `<function ${this.signature.qualifiedName} at 0x${addressOf(this).toString(16)}>`;
  }

  override references(): Iterable<Value | undefined> {
    return this.signature.defaults;
  }
}
