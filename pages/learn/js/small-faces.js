// Loads the shrunken faces of the lesson. `payloads.py` writes the file.

import { bytes } from "../../browser/js/face-set.js";
import { longDot } from "../../browser/js/vectors.js";

const loaded = new WeakMap();

export function loadSmall(set) {
  if (!loaded.has(set)) loaded.set(set, set.file("small-0.json").then(read));
  return loaded.get(set);
}

/** Computes the covariance matrix in whole numbers, (d, d), which is quicker than fetching it. */
function covarianceOf(pixels, d) {
  const n = pixels.length / d;
  const centred = Array.from({ length: d }, (_, j) => {
    const values = Float64Array.from({ length: n }, (_value, face) => pixels[face * d + j]);
    const mean = values.reduce((sum, value) => sum + value) / n;
    return values.map((value) => value - mean);
  });
  const C = new Int16Array(d * d); // a covariance of grey levels is at most 255^2 / 2 in size
  for (let p = 0; p < d; p++) {
    for (let q = 0; q <= p; q++) {
      C[p * d + q] = Math.round(longDot(centred[p], centred[q]) / (n - 1));
      C[q * d + p] = C[p * d + q];
    }
  }
  return C;
}

function read(small) {
  const d = small.height * small.width;
  const pixels = bytes(small.pixels);
  const C = covarianceOf(pixels, d);
  return {
    ...small,
    d,
    C,
    /** Returns one pixel's grey level in every face. */
    valuesAt: (j) => Array.from({ length: pixels.length / d }, (_, face) => pixels[face * d + j]),
    indexOf: ([x, y]) => y * small.width + x,
    pixelNear: (right, down) => [Math.floor(right * small.width), Math.floor(down * small.height)],
  };
}
