// Holds the constants of `pca_core.faces` by module, and its data. `finder_file.py` sends them.

import { bytes } from "../face-set.js";

export const known = /** @type {any} */ ({});

export function learn({ mean, eigenfaces, ...rest }) {
  const floats = (text) => new Float32Array(bytes(text).buffer);
  Object.assign(known, rest, { mean: floats(mean), eigenfaces: floats(eigenfaces) });
}
