// Plots how often the nearest photo shows the same person, as more of the first eigenfaces are left
// out.

import { toolbar } from "../../browser/js/controls.js";
import { el, fixed } from "../../browser/js/dom.js";
import { chartInWords } from "../../browser/js/in-words.js";
import { Plane } from "../../browser/js/plane.js";
import { skipping } from "./skipping.js";

const LOOKS = ["main", "other"];
const TITLES = ["Eigenfaces left out", "Same person (%)"];

/** @type {Part<import("./skipping.js").SkipOptions & { curves: [string, number[]][] }>} */
export default function ({ root, options, signal }) {
  const { curves, most } = options;
  const { chosen, slider, update } = skipping(options, signal);
  const lowest = Math.min(...curves.flatMap(([, shares]) => shares));
  const plane = new Plane({
    x: [-0.3, most + 0.3],
    y: [10 * Math.floor(lowest / 10) - 2, 102],
    aspect: 1.9,
    label: "Recognition without the first eigenfaces",
    titles: TITLES,
  });
  plane.xTicks = curves[0][1].map((_, skip) => skip);
  plane.describe(
    chartInWords(
      curves.map(([name, ys]) => ({ name, ys, isLine: true })),
      TITLES,
    ),
  );
  const choose = ([x]) => chosen.change({ skip: Math.round(Math.abs(x)) });
  plane.onTap(choose);
  plane.onDrag((_, to) => choose(to));
  const readings = curves.map(() => el("span"));
  const key = readings.map((it, i) => el("span", {}, el("i", { class: `ef-${LOOKS[i]}` }), it));
  root.append(plane.element, el("p", { class: "ef-legend" }, ...key), toolbar(slider));

  return () => {
    const { skip } = chosen;
    update();
    plane.draw(
      plane.line([skip, 80], [0, 1], "thin"),
      curves.map(([, shares], i) => [
        plane.path([...shares.entries()], `${LOOKS[i]} ${i ? "dashed" : ""}`),
        plane.dots([[skip, shares[skip]]], `${LOOKS[i]} large`),
      ]),
    );
    for (const [i, [name, shares]] of curves.entries())
      readings[i].textContent = `${name}: ${fixed(shares[skip], 1)} %`;
  };
}
