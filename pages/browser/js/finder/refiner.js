// This repeats `refiner.py`, which explains the method.

import { longDot } from "../vectors.js";
import { known } from "./knowledge.js";
import { carried, ovalOf, UNIT, warp } from "./placement.js";

const WAYS = [0, 1, 2, 3]; // across, down, larger and turned
let prepared = null;

/** Returns the best placement near a rough one, as { face, misfit }. */
export function refine(
  image,
  rough,
  angles = known.refiner.START_ANGLES,
  steps = known.refiner.STEPS,
) {
  const { SURROUNDINGS } = known.refiner;
  const patch = warp(image, rough, SURROUNDINGS);
  const tries = angles.map((angle) => descend(patch, SURROUNDINGS.face.with(3, angle), steps));
  const { face, misfit } = least(tries);
  return { face: carried(face, SURROUNDINGS.face, rough), misfit };
}

export const least = (tries) =>
  tries.reduce((best, next) => (next.misfit < best.misfit ? next : best));

/**
 * Refines a face in a video. Its slopes change little from frame to frame, so only one of those in
 * `memory` is measured again. `surroundings` may be smaller than for a rough box.
 */
export function refineAgain(image, last, memory, surroundings, steps) {
  const patch = warp(image, last, surroundings);
  let best = measured(patch, surroundings.face);
  memory.turn = ((memory.turn ?? 0) + 1) % 4;
  const slopesAt = ({ face }) => {
    const isKept = (i) => memory.slopes && i !== memory.turn;
    return WAYS.map((i) => (isKept(i) ? memory.slopes[i] : slope(patch, face, i)));
  };
  memory.slopes ??= slopesAt(best);
  for (let turn = 0, before = null; turn < steps && best !== before; turn++) {
    before = best;
    for (const face of proposals(before, memory.slopes)) {
      const next = measured(patch, face);
      if (!(next.misfit < best.misfit - known.refiner.LEAST_GAIN)) break;
      best = next;
    }
  }
  memory.slopes = slopesAt(best);
  return { face: carried(best.face, surroundings.face, last), misfit: best.misfit };
}

function descend(patch, start, steps) {
  let best = measured(patch, start);
  for (let turn = 0; turn < steps; turn++) {
    const slopes = WAYS.map((i) => slope(patch, best.face, i));
    const next = least(proposals(best, slopes).map((face) => measured(patch, face)));
    if (!(next.misfit <= best.misfit - known.refiner.LEAST_GAIN)) break;
    best = next;
  }
  return best;
}

function slope(patch, face, way) {
  const { PROBE } = known.refiner;
  const probed = (by) => measured(patch, nudged(face, [0, 0, 0, 0].with(way, by))).residual;
  const ahead = probed(PROBE);
  const behind = probed(-PROBE);
  for (let p = 0; p < ahead.length; p++) ahead[p] = (ahead[p] - behind[p]) / (2 * PROBE);
  return ahead;
}

/** Returns the placements that one Gauss-Newton step leads to, at each of its lengths. */
function proposals({ face, residual }, slopes) {
  const { LARGEST_STEP, LENGTHS } = known.refiner;
  const step = solve(
    slopes.map((row) => [...slopes, residual].map((other) => longDot(row, other))),
  );
  const clipped = (value) => Math.max(-LARGEST_STEP, Math.min(value, LARGEST_STEP));
  return LENGTHS.map((length) =>
    nudged(
      face,
      step.map((by) => clipped(-length * by)),
    ),
  );
}

function nudged(face, by) {
  const [x, y, growth, turn] = by;
  return carried([x, y, Math.exp(growth), (180 * turn) / Math.PI], UNIT, face);
}

function measured(patch, face) {
  const { mean, eigenfaces } = known;
  const residual = pattern(patch, face);
  // A covered lens has no pattern. Python's refiner never meets one: it starts from a box.
  if (longDot(residual, residual) < 0.5) return { face, residual, misfit: 1 };
  for (let p = 0; p < mean.length; p++) residual[p] -= mean[p];
  for (let start = 0; start < eigenfaces.length; start += mean.length) {
    let weight = 0;
    for (let p = 0; p < mean.length; p++) weight += residual[p] * eigenfaces[start + p];
    for (let p = 0; p < mean.length; p++) residual[p] -= weight * eigenfaces[start + p];
  }
  return { face, residual, misfit: longDot(residual, residual) };
}

function pattern(patch, face) {
  const { SMALL, FINE, COARSE, LOCAL, FLOOR } = known.refiner;
  prepared ??= [ovalOf(SMALL), ...[FINE, COARSE, LOCAL].map((sigma) => blur(SMALL, sigma))];
  const [oval, fine, coarse, local] = prepared;
  const { data } = warp(patch, face, SMALL);
  const [detail, slow] = [fine(data), coarse(data)];
  for (let p = 0; p < data.length; p++) {
    detail[p] -= slow[p];
    data[p] = detail[p] * detail[p];
  }
  const energy = local(data);
  let total = 0;
  for (let p = 0; p < energy.length; p++) total += energy[p];
  const floor = (FLOOR * total) / energy.length + 1e-3;
  const values = new Float32Array(oval.length);
  for (let i = 0; i < oval.length; i++)
    values[i] = detail[oval[i]] / Math.sqrt(energy[oval[i]] + floor);
  const length = Math.max(Math.sqrt(longDot(values, values)), 1e-9);
  for (let i = 0; i < values.length; i++) values[i] /= length;
  return values;
}

/** Returns a Gaussian blur for pictures of one size, with OpenCV's radius and mirrored borders. */
function blur({ width, height }, sigma) {
  const reach = Math.round(8 * sigma + 1) >> 1;
  const bell = Float64Array.from({ length: reach + 1 }, (_, i) =>
    Math.exp(-((i / sigma) ** 2) / 2),
  );
  const area = 2 * bell.reduce((sum, value) => sum + value) - bell[0];
  const line = new Float64Array(Math.max(width, height) + 2 * reach);

  // Along the rows, writing columns, so that a second pass does the other direction.
  function pass(values, length, rows) {
    const result = new Float32Array(values.length);
    for (let row = 0; row < rows; row++) {
      for (let i = -reach; i < length + reach; i++) {
        line[i + reach] = values[row * length + (i < length ? Math.abs(i) : 2 * length - 2 - i)];
      }
      for (let i = reach; i < length + reach; i++) {
        let sum = bell[0] * line[i];
        for (let by = 1; by <= reach; by++) sum += bell[by] * (line[i - by] + line[i + by]);
        result[(i - reach) * rows + row] = sum / area;
      }
    }
    return result;
  }
  return (values) => pass(pass(values, width, height), height, width);
}

/** Solves normal equations, given as rows [A | b], by Gauss-Jordan elimination without pivots. */
function solve(rows) {
  for (const i of rows.keys()) {
    const pivot = rows[i].map((value) => value / (rows[i][i] + 1e-12));
    rows = rows.map((row, j) => (j === i ? pivot : row.map((v, c) => v - row[i] * pivot[c])));
  }
  return rows.map((row) => row.at(-1));
}
