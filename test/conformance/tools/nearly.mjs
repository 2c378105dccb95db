const FLOAT = /-?\d+\.\d*(?:e[+-]?\d+)?|-?\d+e[+-]?\d+/g;

const skeletonOf = (text) => text.replace(FLOAT, '#').replace(/\s+/g, '');

/** Whether two outputs differ at most in the last digits of floats, which for exp, log and long sums depend on the platform. */
export function isNearly(actual, expected) {
  if (skeletonOf(actual) !== skeletonOf(expected)) return false;
  const found = actual.match(FLOAT) ?? [];
  return (expected.match(FLOAT) ?? []).every((wanted, position) => {
    // PyTorch prints four decimals, and the fourth may round either way.
    const floor = /\.\d{4}$/.test(wanted) ? 1.01e-4 : 1e-6;
    return Math.abs(found[position] - wanted) <= floor + 1.01e-4 * Math.abs(wanted);
  });
}
