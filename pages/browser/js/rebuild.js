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

/** A reconstruction that moves to other weights, or another k, by the terms that differ. */
export class RunningSum {
  #set;
  #added; // the weight with which each eigenface is in `pixels`
  k = 0;

  constructor(set) {
    this.#set = set;
    this.#added = new Float64Array(set.rank);
    this.pixels = Float64Array.from(set.mean);
  }

  /** Stops short of `k` while eigenfaces are still on their way. */
  moveTo(weights, k) {
    const set = this.#set;
    this.k = Math.min(k, set.codes.length);
    const wanted = this.#added.map((_, i) => (i < this.k ? weights[i] : 0));
    const stepsFrom = (start) => wanted.filter((weight, i) => weight !== start(i)).length;
    if (stepsFrom(() => 0) < stepsFrom((i) => this.#added[i])) {
      this.pixels.set(set.mean);
      this.#added.fill(0);
    }
    wanted.forEach((weight, i) => {
      if (weight !== this.#added[i]) addEigenface(this.pixels, set, i, weight - this.#added[i]);
    });
    this.#added = wanted;
    return this.pixels;
  }
}
