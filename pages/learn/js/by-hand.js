// Computes the PCA of a few points in the plane, in exact fractions for as long as that is
// possible.

import { uniforms } from "../../browser/js/random.js";
import { across, dot, longDot, plus, times } from "../../browser/js/vectors.js";
import { Fraction } from "./fraction.js";

const MOST_POINTS = 12;
const FARTHEST = 12; // that a problem's point lies from the mean, so that it can be done on paper
const LONGEST_TEXT = 500;
const THOUSANDS = /(?<![\d./])\d\d?,\d{3}(?!\d)|^-?\d{3},\d{3}$|\d+,0\d+/;
const NUMBER = /^[-+]?(\d{1,4}\.?|\d{0,4}\.\d{1,3}|\d{1,3}\/[1-9]\d?)$/;

export class InputError extends Error {}
const refuse = (reason) => {
  throw new InputError(reason);
};

/** Reads whole numbers, decimals or fractions, with spaces or commas between them. */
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
  const usual =
    "Write a number such as 12, -2.5 or 1/3. It must be below 10000, with at most three decimals.";
  if (odd) refuse(`“${odd}” is not a number that fits here. ${usual}`);
  return words.map(Fraction.of);
}

/** Returns every intermediate result of PCA on typed points. The covariance is [[a, b], [b, c]]. */
export function work(first, second, newPoint, overN) {
  const [xs, ys, point] = [first, second, newPoint].map(readNumbers);
  const n = xs.length;
  if (n !== ys.length)
    refuse(
      `There are ${n} first and ${ys.length} second coordinates. Give the same number of each.`,
    );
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

/** Rounds a number, with more places for a small one that would otherwise show as 0. */
export function rounded(value, usual = Math.abs(value) >= 10 ? 2 : 3) {
  const size = Math.abs(value);
  const places = size > 1e-14 ? Math.max(usual, 1 - Math.floor(Math.log10(size))) : usual;
  return `${value < -1e-14 ? "−" : ""}${size.toFixed(places).replace(/\.?0+$/, "")}`;
}

/** Returns the texts for five points whose eigenvalues, over n - 1, are whole numbers. */
export function problem(seed) {
  const uniform = uniforms(seed);
  const between = (low, high) => low + Math.floor(uniform() * (high - low + 1));
  for (;;) {
    const step = [between(1, 3), between(-3, 3)];
    const [p, q, r, t] = [between(1, 6), between(0, 5), between(-2, 2), between(-2, 2)];
    // How many steps each point lies along the first axis, and across it. Each list adds up to 0,
    // and so do their products, so these two axes are the eigenvectors.
    const along = [p, q, 0, -p, -q];
    const aside = [r, t, -2 * (r + t), r, t];
    const [larger, smaller] = [along, aside].map(
      (steps) => (dot(step, step) * longDot(steps, steps)) / 4,
    );
    const offsets = along.map((steps, i) =>
      plus(times(steps, step), times(aside[i], across(step))),
    );
    const reach = Math.max(...offsets.flat().map(Math.abs));
    const isWhole = Number.isInteger(larger) && Number.isInteger(smaller);
    if (!step[1] || !isWhole || !(larger > smaller && smaller > 0) || reach > FARTHEST) continue;

    const mean = [between(reach, reach + 5), between(reach, reach + 5)];
    const [xs, ys] = [0, 1].map((i) => offsets.map((offset) => mean[i] + offset[i]).join(" "));
    return { xs, ys, new: plus(mean, [between(1, 4), between(-4, 4)]).join(" ") };
  }
}
