// The shrunken faces of the lesson. `payloads.py` writes the file.

import { bytes } from "../../browser/js/face-set.js";

export async function loadSmall(set) {
  const small = await set.file("small-0.json");
  const d = small.height * small.width;
  const C = new Int16Array(bytes(small.covariance).buffer);
  const pixels = bytes(small.pixels);
  return {
    ...small,
    d,
    C,
    /** One pixel's grey level in every face. */
    valuesAt: (j) => Array.from({ length: pixels.length / d }, (_, face) => pixels[face * d + j]),
    indexOf: ([x, y]) => y * small.width + x,
    pixelNear: (right, down) => [Math.floor(right * small.width), Math.floor(down * small.height)],
  };
}
