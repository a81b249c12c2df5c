// The weights of a face from outside the set, for pictures that never reach the server.

import { addAll, interleaved } from "./rebuild.js";

export const NO_TONE = { gain: [1], offset: [0] };

/**
 * From what `finder/placement.js` cuts, to a Face with its first `depth` weights. An error
 * costs as much as a weight, so `wantsError(k)` can say which are needed. The others are null.
 *
 * A cut with `colour` is shown by its channels. Its grey weights are for the charts, which may
 * need no more than `greyDepth` of them.
 */
export function project(set, cut, depth, wantsError = (_k) => true, greyDepth = depth) {
  if (!cut.colour) return projectOne(set, cut, depth, wantsError);
  const { own, tone } = cut.colour;
  const channels = [0, 1, 2].map((c) => {
    const plane = {
      own: channelOf(own, c),
      tone: { gain: [tone.gain[c]], offset: [tone.offset[c]] },
    };
    return projectOne(set, plane, depth, wantsError);
  });
  const [red] = channels;
  const errorAt = (k) => Math.hypot(...channels.map(({ errors }) => errors[k])) / Math.sqrt(3);
  return {
    pixels: own,
    tone,
    weights: projectOne(set, cut, greyDepth, () => false).weights,
    channels: channels.map(({ weights }) => weights),
    grey: { pixels: cut.own, tone: cut.tone },
    errors: red.errors.map((error, k) => (error === null ? null : errorAt(k))),
    depth: red.depth,
    rebuilt: { k: red.depth, pixels: interleaved(channels.map(({ rebuilt }) => rebuilt.pixels)) },
  };
}

function channelOf(values, c) {
  const plane = new Float32Array(values.length / 3);
  for (let p = 0; p < plane.length; p++) plane[p] = values[3 * p + c];
  return plane;
}

/**
 * Rounding has left the eigenfaces not quite at right angles, so a plain dot product would pick up
 * a little of the large early terms. Each weight is therefore taken from what is still left.
 */
function projectOne(set, { own, tone }, depth, wantsError) {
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
