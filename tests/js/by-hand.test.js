import assert from "node:assert/strict";
import { test } from "node:test";
import { problem, work } from "../../pages/learn/js/by-hand.js";
import { written } from "../../pages/learn/js/working.js";
import { core, near } from "./core.js";

const TEN = ["2.5 .5 2.2 1.9 3.1 2.3 2 1 1.5 1.1", "2.4 .7 2.9 2.2 3 2.7 1.6 1.1 1.6 .9"];

test("the three points", () => {
  const result = work("5, 10, 12", "4 11 12", "(8, 6)", true);
  assert.deepEqual(written(result, false).C.flat(), ["26/3", "31/3", "31/3", "38/3"]);
  near(
    [result.eigenvalues, result.axes[0], result.weight],
    [21.19, 0.14, 0.64, 0.77, -2.95],
    0.005,
  );
  near(work("5 10 12", "4 11 12", "8 6", false).axes, result.axes);
});

test("Smith's ten points, in decimals", () => {
  const result = work(...TEN, "3 2", false);
  near(result.eigenvalues, [1.28402771, 0.0490834], 1e-7);
  assert.equal(written(result, true).a, "0.6165…");
});

test("any points agree with NumPy", () => {
  for (const { xs, ys, covariance, eigenvalues } of core.byHand) {
    const { eigenvalues: ours, axes } = work(xs, ys, "0 0", false);
    near(ours, eigenvalues);
    const stretched = covariance.map(([a, b]) => a * axes[0][0] + b * axes[0][1]);
    near(
      stretched,
      axes[0].map((entry) => entry * ours[0]),
    );
  }
});

test("small numbers, negative ones and long lists keep their digits", () => {
  const small = written(work("0.01 0.02 0.04", "0.01 0.03 0.02", "0 0", false), true);
  assert.deepEqual([small.first, small.second], ["0.00025", "0.000083"]);
  const long = Array.from({ length: 12 }, (_, i) => `-${1000 + i * i}.125`).join(", ");
  assert.equal(written(work(long, "1 ".repeat(12), "0 −1/3", false), true).X[11][0], "−1121.125");
  assert.equal(written(work("0 20", "0 0", "0 0", false), false).first, "200");
});

test("points that cannot be worked are explained", () => {
  for (const [xs, ys, cause] of [
    ["1 2 3", "1 2", /3 first and 2 second/],
    ["1 1", "2 2", /the same/],
    ["", "", /not 0/],
    ["2,5 3,5", "1 2", /not 2,5/],
    ["1,000", "1 2", /one number or two/],
    ["12,500", "1 2", /“12,500” could be one number or two/],
    ["125,500", "1 2", /one number or two/],
    ["1,500,2,500", "1 2", /one number or two/],
    ["1 ".repeat(300), "1 2", /599 characters/],
    ["1/0 2", "1 2", /not a number/],
    ["1e999 2", "1 2", /not a number/],
  ]) {
    assert.throws(() => work(xs, ys, "0 0", false), cause);
  }
});

test("a new problem has two different whole eigenvalues", () => {
  for (let seed = 0; seed < 200; seed++) {
    const { xs, ys, new: point } = problem(seed);
    const [first, second] = work(xs, ys, point, false).eigenvalues;
    assert(Number.isInteger(first) && Number.isInteger(second) && first > second && second > 0);
  }
});

test("students with numbers in a row seldom share their eigenvalues", () => {
  const answers = Array.from({ length: 30 }, (_, seed) => {
    const { xs, ys, new: point } = problem(seed + 1);
    return work(xs, ys, point, false).eigenvalues.join();
  });
  assert(new Set(answers).size >= 25);
});
