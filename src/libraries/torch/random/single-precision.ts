// Normal numbers in float32, to the last bit. PyTorch makes them with the polynomials of the Cephes library, which round
// differently from `Math.log` and `Math.sin`, and a last bit now and then changes a printed digit.
const round = Math.fround;

/** A product of two floats is exact in a double, so this rounds once, as a fused multiply-add does. */
const fused = (left: number, right: number, addend: number): number => round(left * right + addend);

const LOGARITHM = [
  7.0376836292e-2, -1.151461031e-1, 1.167699874e-1, -1.2420140846e-1, 1.4249322787e-1, -1.6668057665e-1,
  2.0000714765e-1, -2.4999993993e-1, 3.3333331174e-1,
].map(round);
const COSINE = [2.443315711809948e-5, -1.388731625493765e-3, 4.166664568298827e-2].map(round);
const SINE = [-1.9515295891e-4, 8.3321608736e-3, -1.6666654611e-1].map(round);

/** Each constant is split into parts whose products with small integers are exact. */
const LOG_OF_TWO = [0.693359375, round(-2.1219444e-4)];
const EIGHTH_OF_A_TURN = [0.78515625, 2.4187564849853516e-4, 3.774894977445941e-8].map(round);

function polynomial(coefficients: readonly number[], x: number): number {
  let total = coefficients[0];
  for (let place = 1; place < coefficients.length; place++) total = fused(total, x, coefficients[place]);
  return total;
}

/** For a value in (0, 1]. */
function logarithm(value: number): number {
  let fraction = value;
  let exponent = 0;
  for (; fraction < round(Math.SQRT1_2); exponent--) fraction *= 2;
  const x = fraction - 1;
  const square = round(x * x);
  const tail = fused(round(polynomial(LOGARITHM, x) * x), square, round(exponent * LOG_OF_TWO[1]));
  return fused(exponent, LOG_OF_TWO[0], round(x + fused(square, -0.5, tail)));
}

/** For an angle that is not negative. */
function pointAt(radius: number, angle: number): [number, number] {
  const eighths = (Math.trunc(round(angle * round(4 / Math.PI))) + 1) & ~1;
  let x = angle;
  for (let part = 0; part < EIGHTH_OF_A_TURN.length; part++) x = fused(-eighths, EIGHTH_OF_A_TURN[part], x);
  const square = round(x * x);
  const cosine = round(fused(round(polynomial(COSINE, square) * square), square, -square / 2) + 1);
  const sine = fused(round(polynomial(SINE, square) * square), x, x);
  const reach = eighths & 4 ? -radius : radius;
  return [round(reach * (eighths & 2 ? -sine : cosine)), round(reach * (eighths & 2 ? cosine : sine))];
}

/** Two normal numbers from two uniform ones, by the Box-Muller transform. */
export function singleNormalPair(first: number, second: number): [number, number] {
  const radius = round(Math.sqrt(-2 * logarithm(1 - first)));
  return pointAt(radius, round(round(2 * Math.PI) * second));
}
