// Plots every face of the class at its first two weights.

import { thumbnail } from "../../browser/js/paint.js";
import { Plane } from "../../browser/js/plane.js";

/** @type {Part<{ places: number[][] }>} */
export default function ({ root, set, options: { places } }) {
  const reach = (axis) => 1.3 * Math.max(0.05, ...places.map((place) => Math.abs(place[axis])));
  const [x, y] = [0, 1].map((axis) => [-reach(axis), reach(axis)]);
  const titles = ["Weight 1", set.rank > 1 ? "Weight 2" : ""];
  const plane = new Plane({ x, y, aspect: 1.7, label: "The class, by two weights", titles });
  Object.assign(plane, { xTicks: [], mostTicks: 1 });
  plane.draw();
  plane.element.style.setProperty("--face", `${Math.min(13, 48 / Math.sqrt(places.length))}%`);
  for (const [index, place] of places.entries()) {
    plane.place(plane.area.appendChild(thumbnail(set, index)), place);
  }
  root.append(plane.element);
}
