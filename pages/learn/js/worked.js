// Takes the numbers of the worked example, and plots their points with their axes.

import { checkbox, field, legend, toolbar } from "../../browser/js/controls.js";
import { button, el } from "../../browser/js/dom.js";
import { Plane } from "../../browser/js/plane.js";
import { keepInLink, onChange } from "../../browser/js/view.js";
import { answerField } from "./answer-field.js";
import { problem, valuesOf } from "./by-hand.js";
import { tried, typedOf } from "./working.js";

const ASPECT = 1.7;
const FIELDS = { xs: "First coordinates", ys: "Second coordinates", new: "New point" };

/** @type {Part<{ examples: Record<string, { xs: string, ys: string, new: string }>, linked: Record<string, string> }>} */
export default function ({ root, options, signal }) {
  const [typed, examples] = [typedOf(options), Object.entries(options.examples)];
  const names = Object.keys(FIELDS);
  const fields = names.map((name) =>
    field(FIELDS[name], {}, (text) => typed.change({ [name]: text, problem: "" })),
  );
  const divisor = checkbox("Divide by n", (overN) => typed.change({ overN }));
  const presets = examples.map(([title, texts]) =>
    button(title, () => typed.change({ ...texts, problem: "" })),
  );
  const another = button("New problem", () => {
    const seed = Math.floor(Math.random() * 1e5);
    typed.change({ ...problem(seed), problem: String(seed), overN: false });
  });
  const complaint = el("p", { class: "ef-other", role: "status" });
  const picture = el("div");
  const answers = el("div", { class: "ef-exercise" });
  root.append(
    el("div", { class: "ef-fields" }, ...fields),
    toolbar(...presets, another, divisor),
    complaint,
    el("div", { class: "ef-problem" }, picture, answers),
  );
  const isUsual = (name) => typed.problem || typed[name] === examples[0][1][name];
  const changed = (name) => [name, isUsual(name) ? null : typed[name]];
  keepInLink(
    () => ({
      ...Object.fromEntries(names.map(changed)),
      problem: typed.problem || null,
      "over-n": typed.overN ? 1 : null,
    }),
    signal,
  );

  const draw = onChange((xs, ys, point, overN, seed) => {
    for (const [i, name] of names.entries()) fields[i].show(typed[name]);
    divisor.show(overN);
    const { reason, result } = tried(xs, ys, point, overN);
    complaint.textContent = reason;
    picture.replaceChildren(...(result ? plot(result, !seed) : []));
    answers.replaceChildren(...(result && seed ? questions(seed, result) : []));
  });
  return () => draw(typed.xs, typed.ys, typed.new, typed.overN, typed.problem);
}

function questions(seed, { eigenvalues, weight }) {
  const [larger, smaller] = eigenvalues;
  const ask = (label, values, hint) =>
    answerField(`${seed} ${label}`, label, { values, tolerance: 0.005 }, () => [
      `Not yet. ${hint}`,
    ]);
  const hint = "The two add up to the trace of C, and multiply to its determinant.";
  // A weight of zero is not exactly so in floats.
  const size = Number(weight.toFixed(9));
  return [
    el("b", {}, `Problem ${seed}`),
    ask("Larger eigenvalue", [larger], hint),
    ask("Smaller eigenvalue", [smaller], hint),
    ask("The new point’s weight", [size, -size], "Centre the point, and use the unit eigenvector."),
  ];
}

function plot({ axes, rebuilt, ...exact }, solved) {
  const [mean, point, ...points] = [exact.mean, exact.point, ...exact.points].map(valuesOf);
  const ends = [0, 1].map((i) => {
    const values = [...points, point, rebuilt].map((p) => p[i]);
    return [Math.min(...values), Math.max(...values)];
  });
  const reach = 0.6 * Math.max((ends[0][1] - ends[0][0]) / ASPECT, ends[1][1] - ends[1][0]);
  const [x, y] = ends.map(([low, high], i) =>
    [-reach, reach].map((offset) => (low + high) / 2 + offset * (i ? 1 : ASPECT)),
  );
  const plane = new Plane({ x, y, label: "The points, their axes and the new point", titles: [] });
  plane.draw(
    solved && [
      plane.line(mean, axes[0], "main"),
      plane.line(mean, axes[1], "main thin"),
      plane.path([mean, rebuilt], "third wide"),
      plane.path([point, rebuilt], "other thin"),
    ],
    plane.dots(points, "large"),
    plane.dots([point], "other large"),
  );
  return [
    plane.element,
    legend(["main", "First axis"], ["other", "New point"], ["third", "Its weight"]),
  ];
}
