/** For numbers, texts, arrays of any kind and the own fields of objects. */
export function isSameData(one: unknown, other: unknown): boolean {
  if (Object.is(one, other)) return true;
  if (typeof one !== 'object' || typeof other !== 'object' || !one || !other) return false;
  if (Array.isArray(one) || ArrayBuffer.isView(one)) {
    const [first, second] = [one, other] as unknown[][];
    return first.length === second.length && first.every((item, position) => isSameData(item, second[position]));
  }
  const fields = Object.entries(one);
  return (
    fields.length === Object.keys(other).length &&
    fields.every(([name, value]) => name in other && isSameData(value, Reflect.get(other, name)))
  );
}
