import assert from "node:assert/strict";
import { test } from "node:test";
import { deepGreyOf } from "../../pages/browser/js/photo/deep-png.js";
import {
  EDGE,
  headAndShoulders,
  outlineOf,
  shareRebuilt,
} from "../../pages/browser/js/photo/portrait-shape.js";
import { core, near, read } from "./core.js";

const SIZE = { width: 400, height: 500 };

test("a deep grey PNG has the levels that Python reads", async () => {
  for (const { name, levels } of core.deepPngs)
    near((await deepGreyOf(new Blob([read(name)]))).levels, levels, 0);
  assert.equal(await deepGreyOf(new Blob([read("values.json")])), null);
});

test("a portrait has the face near its middle, and does not reach beyond the photo", () => {
  const photo = { width: 1000, height: 800 };
  near(headAndShoulders(photo, [500, 400, 100, 12], SIZE), [200, 235, 200, 12], 1e-6);
  near(headAndShoulders(photo, [60, 70, 100, 0], SIZE), [120, 140, 200, 0], 1e-6);
  near(headAndShoulders(photo, [500, 400, 100, -85], SIZE), [200, 235, 200, 5], 1e-6);
});

test("within the outline all is rebuilt, and at the crop's border nothing is", () => {
  const frame = { width: 64, height: 76, face: [32, 37, 75, 0] };
  const shares = shareRebuilt(frame);
  for (const [x, y] of outlineOf(frame, EDGE - 0.03))
    assert.equal(shares[64 * Math.floor(y) + Math.floor(x)], 1);
  const border = shares.filter((_, p) => p < 64 || p >= 75 * 64 || [0, 63].includes(p % 64));
  assert(Math.max(...border) < 0.03);
});
