// The weights of a face from outside the set, for pictures that never reach the server.

/**
 * From what `finder/placement.js` cuts, to a Face with its first `depth` weights. An error
 * costs as much as a weight, so `wantsError(k)` can say which are needed.
 *
 * Rounding has left the eigenfaces not quite at right angles, so a plain dot product would pick up
 * a little of the large early terms. Each weight is therefore taken from what is still left.
 */
export function project(set, { own, tone }, depth, wantsError = (_k) => true) {
  const { gain, offset } = tone;
  const [d, channels] = [own.length, gain.length];
  const left = new Float32Array(d);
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

  const [weights, errors] = [new Float64Array(set.rank), new Float64Array(set.rank + 1)];
  const reached = Math.min(depth, set.codes.length);
  for (let i = 0; i < reached; i++) {
    const [codes, { dual, length }] = [set.codes[i], dualOf(set, i)];
    if (wantsError(i)) errors[i] = errorLeft();
    let sum = 0;
    for (let p = 0; p < d; p++) sum += left[p] * dual[p];
    const amount = sum / length;
    for (let p = 0; p < d; p++) left[p] -= amount * codes[p];
    weights[i] = amount / set.steps[i];
  }
  errors.fill(errorLeft(), reached);
  return { pixels: own, tone, weights: [...weights], errors: [...errors] };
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
