import assert from "node:assert/strict";
import { test } from "node:test";
import { chartInWords } from "../../pages/browser/js/in-words.js";
import { expected, verdictOn } from "../../pages/learn/js/answer.js";

const CASES = {
  0.5: {
    right: ["0.5", "0,5", "1/2", "50 %", "50%", " .5 ", "2 / 4", "5e-1"],
    wrong: ["5", "−0.5"],
  },
  "90 %": { right: ["0.9", "9/10", "90 %"], percent: ["90"], wrong: ["0.9 %"] },
  "±2.828": { right: ["2.83", "−2,828", "-2.8284271"], rounded: ["2.8"], wrong: ["2.9", "4"] },
  "4,608": { right: ["4608", "4,608", "4 608", "4608.0"], wrong: ["4600", "4.608"] },
  "7.0": { right: ["7", "6.9997", "7.02", "5 * 1.4"], wrong: ["6.9", "8"] },
  "±0.7071": {
    right: ["1/√2", "1 / sqrt(2)", "√2/2", "-1/√2", "−√0,5", "±1/√2", "2/(2√2)", "0.5*sqrt 2"],
    wrong: ["√2", "1/√3"],
    unread: ["√", "√-2", "2/2√2", "a√2"],
  },
  194: {
    right: ["194"],
    wrong: ["195", "194.4"],
    unread: ["", "1/0", "1/2/3", "a lot", "1..2", "%"],
  },
};

for (const [written, verdicts] of Object.entries(CASES)) {
  test(`answers to ${written}`, () => {
    for (const [verdict, texts] of Object.entries(verdicts)) {
      for (const typed of texts) assert.equal(verdictOn(typed, expected(written)), verdict, typed);
    }
  });
}

test("a chart in words", () => {
  const series = [
    { name: "Error", xs: [0, 1, 2], ys: [1200, 30, null], isLine: true },
    { name: "Faces", xs: [5, -1], ys: [2, 7] },
    { name: "Not there yet", xs: [], ys: [], isLine: true },
  ];
  assert.equal(
    chartInWords(series, ["k", "E(k)"]),
    "Across is k, and up is E(k). Error goes from 1,200 at 0 to 30 at 1. " +
      "2 points, from −1 to 5 across and from 2 to 7 up.",
  );
});
