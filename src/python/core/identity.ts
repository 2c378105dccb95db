import { plain } from './number';
import { PyObject, type Value } from './value';

const addresses = new WeakMap<PyObject, number>();
let nextAddress = 0x7f0000000000;

/** A stand-in for the object's address, for `id`, `hash` and the default `repr`. */
export function addressOf(object: PyObject): number {
  let address = addresses.get(object);
  if (address === undefined) {
    nextAddress += 16;
    address = nextAddress;
    addresses.set(object, address);
  }
  return address;
}

export function shareAddress(alias: PyObject, object: PyObject): void {
  addresses.set(alias, addressOf(object));
}

/** Python's `is`. */
export function identical(left: Value, right: Value): boolean {
  return (
    left === right || plain(left) === plain(right) || (left instanceof PyObject && left.isSameAs?.(right) === true)
  );
}
