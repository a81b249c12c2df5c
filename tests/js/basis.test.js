import assert from "node:assert/strict";
import { test } from "node:test";
import { fixed, number, percent } from "../../pages/browser/js/dom.js";
import { kAt, placeOf, ticks } from "../../pages/browser/js/k-axis.js";
import { Picture, useScale } from "../../pages/browser/js/paint.js";
import { RunningSum } from "../../pages/browser/js/rebuild.js";
import { core, loaded, near, read } from "./core.js";

const orl = await loaded("orl");

test("the picture is within one grey level of the core's at every k, in any order", async () => {
  const [exact, d] = [new Float32Array(new Uint8Array(read("rebuilt")).buffer), orl.mean.length];
  const [{ weights }, sum, picture] = [await orl.face(57), new RunningSum(orl), new Picture(orl)];
  for (let turn = 0; turn < 600; turn++) {
    const k = (turn * (turn < 400 ? 13 : 173)) % 400; // short steps, and then long jumps
    const { data } = picture.levels(sum.moveTo(weights, k));
    near(
      new Float32Array(d).map((_, p) => data[4 * p]),
      exact.subarray(k * d, (k + 1) * d),
      1,
    );
  }
});

test("signed pictures have the core's colours", () => {
  useScale(core.scale);
  const values = Array.from({ length: 61 }, (_, i) => i - 30);
  const { data } = new Picture({ width: 61, height: 1 }).signed(values, 20);
  near(
    [...data].filter((_, i) => i % 4 < 3),
    core.colours,
    2,
  );
});

test("text is worded as the server words it", async () => {
  for (const [name, sentences] of Object.entries(core.said)) {
    const set = await loaded(name);
    for (const [text, said] of Object.entries(sentences)) assert.equal(set.say(text), said);
  }
  assert.equal((await loaded("image")).say("Is it a face?"), "Is it an image?");
});

test("every k has a place of its own on the slider", () => {
  for (let k = 0; k <= 5000; k++) near(kAt(placeOf(k)), k, 1e-6);
  assert.deepEqual(ticks(399), [0, 10, 20, 30, 50, 100, 399]);
});

test("numbers never claim all of the variance, or a negative zero", () => {
  assert.deepEqual(
    [0.5995, 0.99999, 1].map((share) => percent(share)),
    ["60.0 %", ">99.9 %", "100.0 %"],
  );
  assert.deepEqual(
    [fixed(-0.001), fixed(-1234.5, 1), number(-0.12345)],
    ["0.00", "−1,234.5", "−0.123"],
  );
});
