// Computes the weights of a face from outside the set, for pictures that never reach the server.

import { addAll } from "./rebuild.js";

export const NO_TONE = { gain: [1], offset: [0] };

/**
 * Projects a cut from `finder/tone.js`, and returns a Face with its first `depth` weights. An error
 * costs as much as a weight, so `wantsError(k)` can say which are needed. The others are null.
 *
 * A cut with `colour` is shown by its channels. Its grey weights are for the charts, which may
 * need no more than `greyDepth` of them.
 */
export function project(set, cut, depth, wantsError = (_k) => true, greyDepth = depth) {
  if (!cut.colour) return projectOne(set, cut, depth, wantsError);
  return {
    ...projectChannels(set, cut.colour, depth, wantsError),
    weights: projectOne(set, cut, greyDepth, () => false).weights,
    grey: { pixels: cut.own, tone: cut.tone },
  };
}

/**
 * Projects one picture. Rounding has left the eigenfaces not quite at right angles, so a plain dot
 * product would pick up a little of the large early terms. Each weight is therefore taken from the
 * residual.
 */
function projectOne(set, { own, tone }, depth, wantsError) {
  const { gain, offset } = tone;
  const [d, channels] = [own.length, gain.length];
  const left = new Float64Array(d);
  for (let c = 0; c < channels; c++) {
    for (let p = c; p < d; p += channels) left[p] = gain[c] * own[p] + offset[c] - set.mean[p];
  }

  const weights = Array(set.rank).fill(0);
  const errors = Array(set.rank + 1).fill(null);
  const reached = Math.min(depth, set.codes.length);
  const matched = left.slice();
  for (let i = 0; i < reached; ) {
    if (wantsError(i)) errors[i] = errorOf(left, gain);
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
  errors[reached] = errorOf(left, gain);
  for (let p = 0; p < d; p++) matched[p] += set.mean[p] - left[p];
  const rebuilt = { k: reached, pixels: matched };
  return { pixels: own, tone, weights, errors, depth: reached, rebuilt };
}

/**
 * Projects red, green and blue as `projectOne` would. The mirror does this in every frame, and
 * taking the three together, with two eigenfaces at a time, saves a third of the time.
 */
function projectChannels(set, { own, tone }, depth, wantsError) {
  const { gain, offset } = tone;
  const matched = Float64Array.from(own);
  const left = new Float64Array(own.length);
  for (let i = 0, p = 0; i < own.length; p++) {
    for (let c = 0; c < 3; c++, i++) {
      matched[i] = gain[c] * own[i] + offset[c];
      left[i] = matched[i] - set.mean[p];
    }
  }
  const channels = gain.map(() => Array(set.rank).fill(0));
  const errors = Array(set.rank + 1).fill(null);
  const reached = Math.min(depth, set.codes.length);
  for (let i = 0; i < reached; ) {
    if (wantsError(i)) errors[i] = errorOf(left, gain);
    const pair = i + 2 <= reached && !wantsError(i + 1) ? [i, i + 1] : [i];
    const amounts = takeFromChannels(left, set, pair);
    for (const [n, j] of pair.entries()) {
      for (let c = 0; c < 3; c++) channels[c][j] = amounts[3 * n + c] / set.steps[j];
    }
    i += pair.length;
  }
  errors[reached] = errorOf(left, gain);
  for (let i = 0; i < own.length; i++) matched[i] -= left[i];
  return {
    pixels: own,
    tone,
    channels,
    errors,
    depth: reached,
    rebuilt: { k: reached, pixels: matched },
  };
}

/** Takes one or two eigenfaces out of `left`. Gives the three amounts of each one's codes. */
function takeFromChannels(left, set, pair) {
  const [first, second = first] = pair;
  const { dual: a, length: lengthA } = dualOf(set, first);
  const { dual: b, length: lengthB } = dualOf(set, second);
  let redA = 0;
  let greenA = 0;
  let blueA = 0;
  let redB = 0;
  let greenB = 0;
  let blueB = 0;
  for (let p = 0, i = 0; p < a.length; p++, i += 3) {
    const u = a[p];
    const v = b[p];
    redA += left[i] * u;
    redB += left[i] * v;
    greenA += left[i + 1] * u;
    greenB += left[i + 1] * v;
    blueA += left[i + 2] * u;
    blueB += left[i + 2] * v;
  }
  const shareB = second === first ? 0 : 1 / lengthB;
  const amounts = Float64Array.of(
    ...[redA, greenA, blueA].map((sum) => sum / lengthA),
    ...[redB, greenB, blueB].map((sum) => sum * shareB),
  );
  subtract(left, set.codes[first], set.codes[second], amounts);
  return amounts;
}

function subtract(left, a, b, amounts) {
  const [redA, greenA, blueA, redB, greenB, blueB] = amounts;
  for (let p = 0, i = 0; p < a.length; p++, i += 3) {
    const u = a[p];
    const v = b[p];
    left[i] -= redA * u + redB * v;
    left[i + 1] -= greenA * u + greenB * v;
    left[i + 2] -= blueA * u + blueB * v;
  }
}

/** Returns the root mean square of a residual, in the photo's own tone. */
function errorOf(left, gain) {
  let total = 0;
  for (let c = 0; c < gain.length; c++) {
    let sum = 0;
    for (let p = c; p < left.length; p += gain.length) sum += left[p] * left[p];
    total += sum / gain[c] ** 2;
  }
  return Math.sqrt(total / left.length);
}

/** Returns four dot products from one pass over the pixels, which halves the time. */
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

/**
 * Returns the vector whose dot product with a face gives weight i. In a standardised set, pixels
 * that vary little count for more.
 */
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
