// Shows two weights as one point to drag, among the real faces.

import { el } from "../../browser/js/dom.js";
import { Plane } from "../../browser/js/plane.js";
import { onChange } from "../../browser/js/view.js";
import { mixtureOf, REACH } from "./mixture.js";
import { setWeightsOf } from "./set-weights.js";

const CHOICES = 12;

/** @type {Part<import("./mixture.js").MixOptions>} */
export default async function ({ root, set, options }) {
  if (set.rank < 2) return null;
  const mixture = mixtureOf(set, options);
  const real = await setWeightsOf(set);
  const ends = [-REACH, REACH];
  const label = set.say("The real faces, by two of their weights");
  const plane = new Plane({ x: ends, y: ends, label, titles: [] });
  const numbers = Array.from({ length: Math.min(CHOICES, real.depth) }, (_, i) => i + 1);
  const menus = ["Across", "Up"].map((name, i) => {
    const menu = el("select", { class: "ef-field" }, ...numbers.map((n) => el("option", {}, n)));
    menu.selectedIndex = Math.min(mixture.axes[i], numbers.length - 1);
    menu.onchange = () => {
      const other = menus[1 - i];
      if (other.value === menu.value) other.selectedIndex = menu.selectedIndex ? 0 : 1;
      mixture.change({ axes: axes() });
    };
    return Object.assign(menu, { caption: el("label", {}, name, menu) });
  });
  const axes = () => menus.map((menu) => menu.selectedIndex);
  const move = (point) => mixture.setScores(...axes().map((axis, i) => [axis, point[i]]));
  const handle = plane.handle({ label: set.say("The mixed face"), look: "main", step: 0.1, move });
  plane.onTap(move);
  root.append(
    plane.element,
    el("div", { class: "ef-controls" }, ...menus.map((menu) => menu.caption)),
    el("small", {}, set.say("Drag the ring. Each dot is a real face.")),
  );

  const showRealFaces = onChange((...pair) => {
    const scores = (_, place) => pair.map((i) => real.weight(place, i) / set.spreads[i]);
    plane.draw(plane.dots(real.faces.map(scores), "faint"));
  });
  return () => {
    showRealFaces(...axes());
    const { weights } = mixture;
    const score = (i) => Math.max(-REACH, Math.min(weights[i] / set.spreads[i], REACH));
    plane.place(handle, axes().map(score));
  };
}
