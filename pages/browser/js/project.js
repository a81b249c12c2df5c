// The weights of a face from outside the set, for pictures that never reach the server.

import { addAll } from "./rebuild.js";

export const NO_TONE = { gain: [1], offset: [0] };

/**
 * From what `finder/placement.js` cuts, to a Face with its first `depth` weights. An error
 * costs as much as a weight, so `wantsError(k)` can say which are needed. The others are null.
 *
 * Rounding has left the eigenfaces not quite at right angles, so a plain dot product would pick up
 * a little of the large early terms. Each weight is therefore taken from what is still left.
 */
export function project(set, { own, tone }, depth, wantsError = (_k) => true) {
  const { gain, offset } = tone;
  const [d, channels] = [own.length, gain.length];
  const left = new Float64Array(d);
  for (let c = 0; c < channels; c++) {
    for (let p = c; p < d; p += channels) left[p] = gain[c] * own[p] + offset[c] - set.mean[p];
  }
  const errorLeft = () => {
    let total = 0;
    for (let c = 0; c < channels; c++) {
      let sum = 0;
      for (let p = c; p < d; p += channels) sum += left[p] * left[p];
      total += sum / gain[c] ** 2;
    }
    return Math.sqrt(total / d);
  };

  const weights = Array(set.rank).fill(0);
  const errors = Array(set.rank + 1).fill(null);
  const reached = Math.min(depth, set.codes.length);
  const matched = left.slice();
  for (let i = 0; i < reached; ) {
    if (wantsError(i)) errors[i] = errorLeft();
    const atOnce = i + 4 <= reached && ![i + 1, i + 2, i + 3].some(wantsError) ? 4 : 1;
    const group = Array.from({ length: atOnce }, () => i++);
    const against = group.map((j) => dualOf(set, j));
    const sums = dots(
      left,
      against.map(({ dual }) => dual),
    );
    for (const [n, j] of group.entries()) weights[j] = sums[n] / against[n].length / set.steps[j];
    addAll(
      left,
      set,
      group.map((j) => [j, -weights[j]]),
    );
  }
  errors[reached] = errorLeft();
  for (let p = 0; p < d; p++) matched[p] += set.mean[p] - left[p];
  const rebuilt = { k: reached, pixels: matched };
  return { pixels: own, tone, weights, errors, depth: reached, rebuilt };
}

/** Four in one pass over the pixels take half the time. */
function dots(left, rows) {
  const [a, b = a, c = a, d = a] = rows;
  let [u, v, w, x] = [0, 0, 0, 0];
  for (let p = 0; p < left.length; p++) {
    const value = left[p];
    u += value * a[p];
    v += value * b[p];
    w += value * c[p];
    x += value * d[p];
  }
  return [u, v, w, x];
}

const duals = new WeakMap();

/** What to take the dot product with. A standardised set counts its quiet pixels for more. */
function dualOf({ codes, scale }, i) {
  if (!duals.has(codes[i])) {
    const dual = scale ? Float32Array.from(codes[i], (code, p) => code / scale[p] ** 2) : codes[i];
    duals.set(codes[i], {
      dual,
      length: codes[i].reduce((sum, code, p) => sum + code * dual[p], 0) || 1,
    });
  }
  return duals.get(codes[i]);
}
