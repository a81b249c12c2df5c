// Plots every probe by its two distances, with the thresholds as lines to drag.

import { toolbar } from "../../browser/js/controls.js";
import { button, el } from "../../browser/js/dom.js";
import { chartInWords } from "../../browser/js/in-words.js";
import { Plane } from "../../browser/js/plane.js";
import { KINDS, probeViewOf } from "./probe-view.js";

/** @type {Part<import("./probe-view.js").ProbeOptions>} */
export default async function ({ root, set, options, signal }) {
  const probeView = await probeViewOf(set, options, signal);
  const spot = (probe) => [probe.distances[0], probe.fromSpace];
  const ys = [...probeView.probes.map(({ fromSpace }) => fromSpace), probeView.methods[0].face];
  let right = probeView.reach();
  const bottom = Math.max(0, Math.min(...ys) - 0.12);
  const top = Math.max(...ys) + 0.05;
  const plane = new Plane({
    x: [0, right],
    y: [bottom, top],
    aspect: 1.55,
    label: "Every probe, by its two distances",
    titles: [probeView.measure(), "Distance from face space"],
  });
  const distances = { xs: probeView.probes.map((it) => spot(it)[0]), ys };
  const titles = [probeView.measure(), "the distance from face space"];
  plane.describe(chartInWords([distances], titles));
  const threshold = (name, axis, label, text) => {
    const move = (point) => probeView.change({ [name]: Number(point[axis].toFixed(3)) });
    const say = (point) => `at ${point[axis].toFixed(2)}`;
    return plane.handle({ label, text, look: "grip", step: 0.01, move, say });
  };
  const upright = threshold("known", 0, "Threshold between known and unknown", "↔");
  const level = threshold("face", 1, "Threshold between face and not a face", "↕");
  plane.onTap(([x, y]) => {
    const gap = (p) =>
      Math.hypot((1.55 * (spot(p)[0] - x)) / right, (spot(p)[1] - y) / (top - bottom));
    probeView.change({ place: probeView.probes.reduce((a, b) => (gap(b) < gap(a) ? b : a)).place });
  });

  const kinds = ["tested", "stranger", "thing"].filter((kind) => probeView.ofKind(kind).length);
  const names = kinds.map((kind) => {
    const { look, shape, title } = KINDS[kind];
    return el("span", {}, el("b", { class: `ef-${look}` }, shape), ` ${title}`);
  });
  const reset = button("Reset", () => probeView.change(probeView.methods[probeView.chosen.step]));
  root.append(plane.element, toolbar(el("p", { class: "ef-legend" }, ...names), reset));

  const dy = (top - bottom) / 84;
  const cross = ([x, y]) =>
    [1, -1].map((s) => [
      [x - right / 130, y - s * dy],
      [x + right / 130, y + s * dy],
    ]);
  const marks = () => [
    plane.dots(probeView.ofKind("tested").map(spot), "main soft"),
    plane.dots(probeView.ofKind("stranger").map(spot), "other soft square"),
    plane.strokes(probeView.ofKind("thing").map(spot).flatMap(cross), "third"),
  ];
  return () => {
    plane.retitleAcross(probeView.measure());
    right = plane.x[1] = probeView.reach();
    const known = Math.min(probeView.chosen.known, right);
    const face = Math.max(bottom, Math.min(probeView.chosen.face, top));
    const low = bottom + 0.05 * (top - bottom);
    plane.draw(
      marks(),
      plane.path(
        [
          [known, bottom],
          [known, face],
        ],
        "dashed",
      ),
      plane.line([0, face], [1, 0], "dashed"),
      known > 0.14 * right && plane.text([known / 2.3, low], "known", "region"),
      known < 0.8 * right && plane.text([(known + right) / 2, low], "unknown", "region"),
      plane.text([0.14 * right, top - 0.05 * (top - bottom)], "not a face", "region"),
      plane.text(spot(probeView.probes[probeView.chosen.place]), "", "chosen"),
    );
    plane.place(upright, [known, low]);
    plane.place(level, [0.96 * right, face]);
  };
}
