import assert from "node:assert/strict";
import { test } from "node:test";
import { view } from "../../pages/browser/js/view.js";
import { mixtureOf } from "../../pages/mix/js/mixture.js";
import { setWeightsOf } from "../../pages/mix/js/set-weights.js";
import { core, loaded, near } from "./core.js";

const orl = await loaded("orl");
view.face = await orl.face(20);
const mixture = mixtureOf(orl, { linked: { to: "94", morph: "0.8" } });
await mixture.aimAt(94);

test("a morph blends the core's weights, and exaggerating multiplies them", () => {
  near(mixture.weights, core.blend, 0.01);
  mixture.change({ gain: -1.5 });
  near(
    mixture.weights,
    core.blend.map((weight) => -1.5 * weight),
    0.01,
  );
});

test("a slider puts its weight at so many standard deviations", () => {
  mixture.setScores([3, 2]);
  near(mixture.weights[3], 2 * core.spreads[3], 0.01);
});

test("the nearest real face is the core's", async () => {
  const { index, distance } = (await setWeightsOf(orl)).nearest(core.blend);
  assert.equal(index, 94);
  near(distance, core.distance, 0.5);
});

test("random faces have the fitted spread", () => {
  const scores = Array.from({ length: 50 }, (_, seed) => {
    mixture.startFrom(`random-${seed}`);
    return mixture.weights.map((weight, i) => weight / core.spreads[i]);
  }).flat();
  const moment = (power) => scores.reduce((sum, z) => sum + z ** power, 0) / scores.length;
  near([moment(1), moment(2)], [0, 1], 0.03);
});

test("a loop moves, however the mix was made", () => {
  mixture.startFrom("face");
  near(mixture.partly(0).weights, Array(orl.rank).fill(0));
  mixture.setScores([0, 3]);
  near(mixture.partly(0).weights, view.face.weights);
  near(mixture.partly(1).weights[0], 3 * orl.spreads[0]);
});
