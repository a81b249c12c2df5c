// Finds the first axis of points in the plane, as `pca_core.beyond.outliers.robust_fit` does.

import {
  across,
  bestAngle,
  dot,
  minus,
  ORIGIN,
  plus,
  times,
  unit,
} from "../../browser/js/vectors.js";

const MOST_ROUNDS = 40;
const SETTLED = 0.005;
const HALF_SAY_AT = 6;

export function robustAxis(points) {
  const middle = [0, 1].map((i) => median(points.map((point) => point[i])));
  let influence = influenceFor(points.map((point) => Math.hypot(...minus(point, middle))));
  for (let round = 1; ; round++) {
    const total = influence.reduce((a, b) => a + b);
    const mean = points.map((point, i) => times(influence[i] / total, point)).reduce(plus, ORIGIN);
    const rows = points.map((point) => minus(point, mean));
    const entry = (i, j) => rows.reduce((sum, row, r) => sum + influence[r] * row[i] * row[j], 0);
    const angle = bestAngle([0, 1].map((i) => [entry(i, 0), entry(i, 1)]));
    const before = influence;
    influence = influenceFor(rows.map((row) => Math.abs(dot(row, across(unit(angle))))));
    const converged = influence.every((value, i) => Math.abs(value - before[i]) < SETTLED);
    if (converged || round === MOST_ROUNDS) return { mean, angle, influence, converged };
  }
}

function influenceFor(errors) {
  const centre = median(errors);
  const usual = median(errors.map((error) => Math.abs(error - centre)));
  return errors.map(
    (error) => 1 / (1 + (Math.max(error - centre, 0) / (HALF_SAY_AT * usual)) ** 6),
  );
}

function median(values) {
  const sorted = [...values].sort((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}
