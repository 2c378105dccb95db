import { PyType } from '../../../python/core/type';
import { PyObject, type Value } from '../../../python/core/value';
import { worded } from '../core/wording';

/** An object such as `np.mgrid`: a function that is called with square brackets, so that it can take slices. */
export class IndexTrick extends PyObject {
  readonly type: PyType;

  constructor(
    className: string,
    readonly doc: string,
    private readonly evaluate: (key: Value) => Value,
  ) {
    super();
    this.type = new PyType(className, { module: 'numpy.lib._index_tricks_impl' });
  }

  override getItem(key: Value): Value {
    return worded(() => this.evaluate(key));
  }
}
