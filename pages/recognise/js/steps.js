// Shows the steps of the within-person method, and the two distributions that they move apart.

import { legend } from "../../browser/js/controls.js";
import { button, el, percent, section } from "../../browser/js/dom.js";
import { Plane } from "../../browser/js/plane.js";
import { onChange } from "../../browser/js/view.js";
import { KINDS, probeViewOf } from "./probe-view.js";

const STEPS = [
  ["Turk and Pentland", "Measure the angle to the nearest enrolled photo."],
  [
    "+ Copies",
    "Also enrol mirrored and shifted copies, so that a small head movement matters less.",
  ],
  [
    "+ Whiten",
    "Give less weight to the ways in which one person’s photos differ, such as light and pose.",
  ],
  [
    "+ Ratio",
    "Divide by the distances to the next few people. A stranger is about equally far from all.",
  ],
];
const BINS = 24;

/** @type {Part<import("./probe-view.js").ProbeOptions>} */
export default async function ({ root, set, options, signal }) {
  const probeView = await probeViewOf(set, options, signal);
  const { chosen, methods, share, ofKind } = probeView;
  const kinds = ["tested", "stranger"].filter((kind) => ofKind(kind).length);
  const rates = methods.map((method) => {
    const named = share("tested", (probe) => probeView.isRight(probe, method));
    const refused = share("stranger", (probe) => probeView.verdict(probe, method) !== "known");
    return Math.round(50 * (named + refused)) / 100; // as it is shown; NaN without both kinds
  });
  const buttons = methods.map((method, step) => {
    const [name, what] = STEPS[step];
    const choice = button(el("b", {}, name), () => probeView.change(method), {
      class: "ef-choice ef-heading",
    });
    const doubt = rates[step] <= rates[step - 1] ? el("b", {}, " Here it does not help.") : "";
    const rate = kinds.length < 2 ? "" : percent(rates[step], 0);
    choice.append(el("small", {}, what, doubt), el("b", {}, rate));
    return choice;
  });
  const hint =
    methods.length < STEPS.length
      ? "With so few people, these steps can change the name, but not the verdict."
      : "The score is the average of two success rates: enrolled people named correctly, and strangers rejected.";
  const plane = new Plane({
    x: [0, 1],
    y: [0, 1],
    aspect: 2.1,
    label: "The distances of enrolled people and of strangers",
    titles: [probeView.measure(), "Probes (%)"],
  });
  const key = legend(...kinds.map((kind) => [KINDS[kind].look, KINDS[kind].title]));
  root.append(
    el("div", {}, ...section("The within-person method, a step at a time", hint), ...buttons),
    el("div", {}, plane.element, key),
  );

  const draw = onChange((step, known) => {
    plane.retitleAcross(probeView.measure());
    const width = probeView.reach() / BINS;
    const histograms = kinds.map((kind) =>
      Array.from({ length: BINS }, (_, bin) =>
        share(kind, (probe) => Math.floor(probe.distances[0] / width) === bin),
      ),
    );
    plane.x[1] = BINS * width;
    plane.y[1] = 110 * Math.max(0.1, ...histograms.flat());
    const outline = (shares) =>
      shares.flatMap((height, bin) => [bin, bin + 1].map((edge) => [edge * width, 100 * height]));
    plane.draw(
      histograms.map((shares, i) =>
        plane.path([[0, 0], ...outline(shares), [plane.x[1], 0]], `${KINDS[kinds[i]].look} filled`),
      ),
      plane.line([known, 0], [0, 1], "dashed"),
    );
    for (const [i, choice] of buttons.entries()) choice.ariaPressed = String(i === step);
  });
  return () => draw(chosen.step, chosen.known, chosen.byWeights);
}
