// Trains a linear autoencoder, x -> x E D^T, by plain gradient descent on all faces at once. Its
// inputs are weights, which are uncorrelated. So their variances are all that the error needs.

import { normals } from "../../browser/js/random.js";
import { longDot } from "../../browser/js/vectors.js";
import { layersOf } from "./svd.js";

const NOISE = 0.05; // the spread of the starting values
const RATE = 0.2; // over the largest variance

const degrees = (cosine) => (Math.acos(Math.min(1, cosine)) * 180) / Math.PI;

export class Autoencoder {
  steps = 0;
  #variances;

  /** Makes an autoencoder. `encoder` and `decoder` have a row for each of the `narrow` numbers. */
  constructor(variances, narrow, seed) {
    const normal = normals(seed);
    const noise = () => Array.from({ length: narrow }, () => variances.map(() => NOISE * normal()));
    this.#variances = variances;
    this.encoder = noise();
    this.decoder = noise();
  }

  /** Returns E D^T - I, whose row i is what input i turns into, minus that input. */
  #misses() {
    return this.#variances.map((_, i) => {
      const row = this.#variances.map((_v, j) => (i === j ? -1 : 0));
      for (const [h, decoded] of this.decoder.entries()) {
        for (let j = 0; j < row.length; j++) row[j] += this.encoder[h][i] * decoded[j];
      }
      return row;
    });
  }

  /** Returns the mean squared error, in the units of the variances. */
  get error() {
    return this.#misses().reduce((sum, row, i) => sum + this.#variances[i] * longDot(row, row), 0);
  }

  step() {
    const rate = RATE / this.#variances[0];
    const slope = this.#misses().map((row, i) => row.map((miss) => this.#variances[i] * miss));
    const byOutput = slope.map((_, j) => slope.map((row) => row[j]));
    const moved = (rows, slopes, others) =>
      rows.map((row, h) => row.map((value, i) => value - rate * longDot(slopes[i], others[h])));
    const encoder = moved(this.encoder, slope, this.decoder);
    this.decoder = moved(this.decoder, byOutput, this.encoder);
    this.encoder = encoder;
    this.steps++;
  }

  /**
   * Returns the largest angle between the decoder's span and that of the first eigenfaces, in
   * degrees.
   */
  get angle() {
    const narrow = this.decoder.length;
    const basis = layersOf(this.decoder).map(({ row, size }) => row.map((value) => value / size));
    return degrees(layersOf(basis.map((row) => row.slice(0, narrow))).at(-1).size);
  }

  /** Returns the angle from each of the decoder's faces to the nearest eigenface. */
  get anglesToEigenfaces() {
    return this.decoder.map((row) => degrees(Math.max(...row.map(Math.abs)) / Math.hypot(...row)));
  }
}
