// Computes reconstruction = mean + w1 * eigenface 1 + ... + wk * eigenface k.

const STAGE = 64; // eigenfaces

/** Adds `amount` times eigenface i to the pixels. */
export function addEigenface(pixels, set, i, amount) {
  const codes = set.codes[i];
  const factor = amount * set.steps[i];
  for (let p = 0; p < pixels.length; p++) pixels[p] += factor * codes[p];
  return pixels;
}

/** Takes a set's tone off again, as `Cut.undone` does. Without a tone, there is nothing to do. */
function inOwnTone(pixels, tone) {
  if (!tone) return pixels;
  const own = new Float64Array(pixels.length);
  const { gain, offset } = tone;
  for (let c = 0; c < gain.length; c++) {
    for (let p = c; p < own.length; p += gain.length) own[p] = (pixels[p] - offset[c]) / gain[c];
  }
  return own;
}

/** Adds an eigenface for each [i, amount]. Four in one pass over the pixels take half the time. */
export function addAll(pixels, set, terms) {
  while (terms.length >= 4) {
    const four = terms.splice(-4);
    const [a, b, c, d] = four.map(([i]) => set.codes[i]);
    const [u, v, w, x] = four.map(([i, amount]) => amount * set.steps[i]);
    for (let p = 0; p < pixels.length; p++) pixels[p] += u * a[p] + v * b[p] + w * c[p] + x * d[p];
  }
  for (const [i, amount] of terms) addEigenface(pixels, set, i, amount);
}

export function eigenface(set, i) {
  return addEigenface(new Float64Array(set.mean.length), set, i, 1);
}

/**
 * This reconstruction moves to other weights, or another k, by adding only the terms that differ.
 */
export class RunningSum {
  #set;
  #added; // the weight with which each eigenface is in `pixels`
  #weights = null;
  #stages = []; // for those weights, the sum after each further STAGE terms
  k = 0;

  constructor(set) {
    this.#set = set;
    this.#added = new Float64Array(set.rank);
    this.pixels = Float64Array.from(set.mean);
  }

  /** Stops short of `k` while eigenfaces are still on their way. */
  moveTo(weights, k) {
    const [set, before] = [this.#set, this.k];
    this.k = Math.min(k, set.codes.length);
    if (weights !== this.#weights) [this.#weights, this.#stages] = [weights, [set.mean]];
    else if (Math.abs(this.k - before) > STAGE) this.#jumpTo(Math.floor(this.k / STAGE));
    const wanted = this.#added.map((_, i) => (i < this.k ? weights[i] : 0));
    const stepsFrom = (start) => wanted.filter((weight, i) => weight !== start(i)).length;
    if (stepsFrom(() => 0) < stepsFrom((i) => this.#added[i])) {
      this.pixels.set(set.mean);
      this.#added.fill(0);
    }
    const changes = Array.from(wanted, (weight, i) => [i, weight - this.#added[i]]);
    addAll(
      this.pixels,
      set,
      changes.filter(([, amount]) => amount),
    );
    this.#added = wanted;
    return this.pixels;
  }

  /**
   * Restarts from a stored sum, so that a long jump of the slider costs no more than a short one.
   */
  #jumpTo(stage) {
    const [stages, weights] = [this.#stages, this.#weights];
    while (stages.length <= stage) {
      const start = STAGE * (stages.length - 1);
      const next = Float64Array.from(stages.at(-1));
      addAll(
        next,
        this.#set,
        Array.from({ length: STAGE }, (_, i) => [start + i, weights[start + i]]),
      );
      stages.push(next);
    }
    this.pixels.set(stages[stage]);
    this.#added = this.#added.map((_, i) => (i < STAGE * stage ? weights[i] : 0));
  }
}

/** Joins the planes of red, green and blue into three values a pixel. */
function interleaved(planes) {
  const [red, green, blue] = planes;
  const values = new Float64Array(3 * red.length);
  for (let p = 0; p < red.length; p++) {
    values[3 * p] = red[p];
    values[3 * p + 1] = green[p];
    values[3 * p + 2] = blue[p];
  }
  return values;
}

/** Rebuilds any face in its own tone: by its `channels` if it has weights for each. */
export class FaceSum {
  #sums;
  k = 0;

  constructor(set) {
    this.#sums = [0, 1, 2].map(() => new RunningSum(set));
  }

  levels({ weights, channels = null, tone = null, rebuilt = null }, k) {
    if (rebuilt?.k === k) {
      this.k = k;
      return inOwnTone(rebuilt.pixels, tone);
    }
    const planes = (channels ?? [weights]).map((each, c) => this.#sums[c].moveTo(each, k));
    this.k = this.#sums[0].k;
    return inOwnTone(channels ? interleaved(planes) : planes[0], tone);
  }
}
