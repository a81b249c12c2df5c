// Reads what `test_node.py` has had the Python core compute, with just enough of a browser to do
// so.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { loadSet } from "../../pages/browser/js/face-set.js";

assert(process.env.VALUES, "Run these with: make test ARGS=tests/js");
export const read = (name) => readFileSync(`${process.env.VALUES}/${name}`);
export const core = JSON.parse(read("values.json"));

const canvas = () => ({
  setAttribute() {},
  append() {},
  getContext() {
    return {
      createImageData: (width, height) => ({ data: new Uint8ClampedArray(4 * width * height) }),
      putImageData: ({ data }) => Object.assign(this, { data }),
    };
  },
});
Object.assign(globalThis, {
  document: { createElement: canvas, baseURI: "http://localhost/" },
  createImageBitmap: () => null,
  fetch: async ({ pathname }) =>
    new Response(pathname.endsWith(".jpg") ? "" : read(pathname.slice(1).replace("/", "-"))),
});

/** Loads a set with all of its eigenfaces. */
export async function loaded(name) {
  const set = await loadSet(`${name}/`);
  await set.complete();
  return set;
}

/** Asserts that two numbers, or two lists of any depth, are nearly equal. */
export function near(actual, expected, tolerance = 1e-9) {
  const [a, b] = [actual, expected].map((x) => (ArrayBuffer.isView(x) ? x : [x].flat(Infinity)));
  assert.equal(a.length, b.length);
  const worst = a.findIndex((value, i) => !(Math.abs(value - b[i]) <= tolerance));
  assert.equal(worst, -1, `${a[worst]} is not within ${tolerance} of ${b[worst]}`);
}
