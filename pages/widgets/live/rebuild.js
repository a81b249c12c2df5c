// reconstruction = mean + w1 * eigenface 1 + ... + wk * eigenface k

/** pixels += amount * eigenface i */
export function addEigenface(pixels, set, i, amount) {
  const codes = set.codes[i];
  const factor = amount * set.steps[i];
  for (let p = 0; p < pixels.length; p++) pixels[p] += factor * codes[p];
  return pixels;
}

export function eigenface(set, i) {
  return addEigenface(new Float64Array(set.mean.length), set, i, 1);
}

/** A reconstruction that moves to another k by adding or removing only the terms between. */
export class RunningSum {
  #set;
  #weights = null;
  k = 0;

  constructor(set) {
    this.#set = set;
    this.pixels = Float64Array.from(set.mean);
  }

  /** Stops short of `k` while eigenfaces are still on their way. */
  moveTo(weights, k) {
    const set = this.#set;
    const target = Math.min(k, set.codes.length);
    if (weights !== this.#weights || target < this.k - target) {
      this.pixels.set(set.mean);
      this.#weights = weights;
      this.k = 0;
    }
    for (; this.k < target; this.k++) addEigenface(this.pixels, set, this.k, weights[this.k]);
    while (this.k > target) addEigenface(this.pixels, set, --this.k, -weights[this.k]);
    return this.pixels;
  }
}
