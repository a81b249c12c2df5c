// PCA of a few points in the plane, in exact fractions for as long as that is possible.

import { across, dot, plus, times } from "../../browser/js/vectors.js";
import { Fraction } from "./fraction.js";

const MOST_POINTS = 12;
const LONGEST_TEXT = 500;
const THOUSANDS = /(?<![\d./])\d\d?,\d{3}(?!\d)|^-?\d{3},\d{3}$|\d+,0\d+/;
const NUMBER = /^[-+]?(\d{1,4}\.?|\d{0,4}\.\d{1,3}|\d{1,3}\/[1-9]\d?)$/;

export class InputError extends Error {}
const refuse = (reason) => {
  throw new InputError(reason);
};

/** Whole numbers, decimals or fractions, with spaces or commas between them. */
export function readNumbers(typed) {
  const text = typed.replaceAll("−", "-").trim();
  if (text.length > LONGEST_TEXT)
    refuse(`That is ${text.length} characters. Give at most ${MOST_POINTS} numbers.`);
  const [unclear] = text.match(THOUSANDS) ?? [];
  if (unclear) refuse(`“${unclear}” could be one number or two. Drop the comma, or add a space.`);
  if (/\d,\d/.test(text) && /[\s;]/.test(text))
    refuse("A comma inside a number is unclear here. Write 2.5, not 2,5.");
  const words = text.match(/[^\s,;()]+/g) ?? [];
  const odd = words.find((word) => !NUMBER.test(word))?.slice(0, 20);
  const usual = "Write such as 12, -2.5 or 1/3, below 10000 and with up to three decimals.";
  if (odd) refuse(`“${odd}” is not a number that fits here. ${usual}`);
  return words.map(Fraction.of);
}

/** Every intermediate result, from three texts. The covariance matrix is [[a, b], [b, c]]. */
export function work(first, second, newPoint, overN) {
  const [xs, ys, point] = [first, second, newPoint].map(readNumbers);
  const n = xs.length;
  if (n !== ys.length)
    refuse(`There are ${n} first and ${ys.length} second coordinates. Give as many.`);
  if (n < 2 || n > MOST_POINTS) refuse(`Give 2 to ${MOST_POINTS} points, not ${n}.`);
  if (point.length !== 2) refuse(`The new point needs 2 numbers, not ${point.length}.`);

  const sum = (values) => values.reduce((total, value) => total.plus(value));
  const points = xs.map((x, i) => [x, ys[i]]);
  const mean = [xs, ys].map((values) => sum(values).over(n));
  const centre = (row) => row.map((value, i) => value.minus(mean[i]));
  const A = points.map(centre);
  const divisor = overN ? n : n - 1;
  const entry = (i, j) => sum(A.map((row) => row[i].times(row[j]))).over(divisor);
  const [a, b, c] = [entry(0, 0), entry(0, 1), entry(1, 1)];
  const trace = a.plus(c);
  const determinant = a.times(c).minus(b.times(b));
  if (!trace.top) refuse("All the points are the same, so they have no axis. Move one.");

  const discriminant = trace.times(trace).minus(determinant.times(new Fraction(4)));
  const larger = (trace.value + Math.sqrt(discriminant.value)) / 2;
  const alongAnAxis = a.value >= c.value ? [1, 0] : [0, 1];
  const solution = b.top ? [1, (larger - a.value) / b.value] : alongAnAxis;
  const length = Math.hypot(...solution);
  const axis = times(1 / length, solution);
  const weight = dot(valuesOf(centre(point)), axis);
  return {
    ...{ points, point, mean, A, divisor, a, b, c, trace, determinant, discriminant },
    ...{ solution, length, weight, centred: centre(point), axes: [axis, across(axis)] },
    eigenvalues: [larger, determinant.value / larger],
    rebuilt: plus(valuesOf(mean), times(weight, axis)),
  };
}

export const valuesOf = (fractions) => fractions.map(({ value }) => value);

/** More places for a small number, which would otherwise show as 0. */
export function rounded(value, usual = Math.abs(value) >= 10 ? 2 : 3) {
  const size = Math.abs(value);
  const places = size > 1e-14 ? Math.max(usual, 1 - Math.floor(Math.log10(size))) : usual;
  return `${value < -1e-14 ? "−" : ""}${size.toFixed(places).replace(/\.?0+$/, "")}`;
}

/**
 * Texts for five points whose eigenvalues, over n - 1, are whole numbers. One is the mean, and a
 * pair lies on each of two perpendicular axes.
 */
export function problem(seed) {
  let state = seed + 1;
  const pick = (options) => {
    state = (state * 48271) % (2 ** 31 - 1);
    return options[Math.floor(state / 7) % options.length];
  };
  const step = pick([
    [1, 1],
    [1, -1],
    [1, 2],
    [2, 1],
    [2, -1],
    [1, -2],
    [1, 3],
    [3, 1],
  ]);
  const mean = [0, 1].map(() => pick([3, 4, 5, 6, 7, 8, 9]));
  // The variance along an axis is half the squared distance of its pair, which must be even.
  const unit = dot(step, step) % 2 ? 2 : 1;
  const far = unit * pick([2, 3]);
  const near = unit;
  const offsets = [times(far, step), times(near, across(step)), [0, 0]];
  const points = [...offsets, times(-far, step), times(-near, across(step))].map((by) =>
    plus(mean, by),
  );
  const [xs, ys] = [0, 1].map((i) => points.map((point) => point[i]).join(" "));
  return { xs, ys, new: plus(mean, [pick([1, 2, 3]), pick([-2, -1, 1, 2])]).join(" ") };
}
