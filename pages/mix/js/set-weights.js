// Loads the weights of the set's real faces. `payloads.py` writes the file.

import { bytes } from "../../browser/js/face-set.js";

const loaded = new WeakMap();

export function setWeightsOf(set) {
  if (!loaded.has(set)) loaded.set(set, set.file("weights-0.json").then(read));
  return loaded.get(set);
}

function read({ faces, depth, step, codes }) {
  const values = Float32Array.from(new Int16Array(bytes(codes).buffer), (code) => code * step);
  return {
    faces,
    depth,
    weight: (place, i) => values[place * depth + i],
    nearest(weights) {
      let [best, least] = [0, Infinity];
      for (let place = 0; place < faces.length; place++) {
        let sum = 0;
        for (let i = 0; i < depth && sum < least; i++) {
          sum += (values[place * depth + i] - weights[i]) ** 2;
        }
        if (sum < least) [best, least] = [place, sum];
      }
      return { index: faces[best], distance: Math.sqrt(least) };
    },
  };
}
