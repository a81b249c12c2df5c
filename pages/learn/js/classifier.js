// Plots accuracy and parameter count against k, and shows how ten digits are classified.

import { legend, range, state, toolbar } from "../../browser/js/controls.js";
import { el, figure, fixed, percent } from "../../browser/js/dom.js";
import { bytes } from "../../browser/js/face-set.js";
import { Picture } from "../../browser/js/paint.js";
import { Plane } from "../../browser/js/plane.js";
import { formula } from "./formula.js";

/**
 * @typedef {object} Options
 * @property {string} examples
 * @property {string} formula
 * @property {number[]} ks
 * @property {number[]} parameters
 * @property {number[]} training
 * @property {number[]} test
 * @property {number[][]} readings
 * @property {number} side
 */

/** @type {Part<Options>} */
export default function ({ root, options }) {
  const { ks, parameters, training, test, readings, side } = options;
  const chosen = state({ place: ks.indexOf(10) });
  // Past the first few dozen, values of k lie ever further apart, so the axis counts places.
  const last = ks.length - 1;
  const graph = new Plane({
    x: [0, last],
    y: [0, 100],
    aspect: 3,
    label: "Accuracy against k",
    titles: ["k, and under it the number of parameters", "Read correctly (%)"],
  });
  graph.xTicks = [];
  graph.element.classList.add("ef-two-ticks");
  const marks = [0, 10, 20, 30, 40, 50, 100].map((k) => ks.indexOf(k));
  const ticks = [...marks.filter((place) => place >= 0 && place < last - 7), last];

  const pixels = bytes(options.examples);
  const answers = readings[0].map(() => el("b"));
  const examples = answers.map((answer, i) => {
    const picture = new Picture({ width: side, height: side }, `A handwritten ${i}`);
    return figure(picture.levels(pixels.subarray(i * side ** 2, (i + 1) * side ** 2)), answer);
  });
  const limits = { min: 0, max: last, step: 1 };
  const slider = range("k, the number of weights", limits, (place) => chosen.change({ place }));
  root.append(
    el("div", { class: "ef-digits" }, ...examples),
    legend(["main", "Training images"], ...(test ? [["other", "Test images"]] : [])),
    graph.element,
    toolbar(slider, chosen.resetButton()),
  );
  const show = formula(root, options.formula);

  return () => {
    const { place } = chosen;
    const curve = (shares, look) => [
      graph.path(
        shares.map((share, i) => [i, 100 * share]),
        look,
      ),
      graph.dots([[place, 100 * shares[place]]], `${look.split(" ")[0]} large`),
    ];
    graph.draw(
      ticks.map((i) => graph.text([i, 0], `${ks[i]}\n${fixed(parameters[i], 0)}`, "x-tick")),
      graph.line([place, 0], [0, 1], "thin"),
      curve(training, "main"),
      test && curve(test, "other dashed"),
    );
    slider.show(place, `k = ${ks[place]}`);
    readings[place].forEach((digit, i) => {
      answers[i].textContent = digit === i ? digit : `${digit} ✗`;
      answers[i].className = digit === i ? "" : "ef-other";
    });
    show({
      k: ks[place],
      parameters: fixed(parameters[place], 0),
      training: percent(training[place], 2),
      test: test ? percent(test[place], 2) : "no images",
    });
  };
}
