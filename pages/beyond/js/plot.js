// Draws points and curves that the server has worked out.

import { legend } from "../../browser/js/controls.js";
import { el } from "../../browser/js/dom.js";
import { chartInWords } from "../../browser/js/in-words.js";
import { thumbnail } from "../../browser/js/paint.js";
import { Plane } from "../../browser/js/plane.js";
import { onChange, redraw } from "../../browser/js/view.js";

const LOOKS = ["main", "other dashed", "third", "thin dashed"];
let pointedAt = null; // the same face is marked in every plot

/**
 * @typedef {object} Options from `figures.py`
 * @property {number[]} x the ends of the horizontal axis
 * @property {number[]} y
 * @property {number} [aspect]
 * @property {string[]} [titles]
 * @property {string} label
 * @property {number[][]} points
 * @property {number[]} [groups]
 * @property {string[]} [colours]
 * @property {Record<string, number[][]>} [curves] the points of each curve, by its name
 * @property {number[][]} [line]
 * @property {number[][]} [marks] points that stand out
 * @property {number[]} [faces]
 * @property {number} size
 * @property {string} [glyphs]
 */

/** @type {Part<Options>} */
export default function ({ root, set, options, signal }) {
  const { x, y, aspect, titles, label, points, groups, colours, curves, line, marks, faces } =
    options;
  const plane = new Plane({ x, y, aspect, titles, label });
  plane.element.style.setProperty("--tallest", `calc(var(--plot) * ${options.size})`);
  const glyph = (point, i) => {
    const mark = plane.text(point, options.glyphs[groups[i] % options.glyphs.length], "glyph");
    mark.style.color = colours[groups[i] % colours.length];
    return mark;
  };
  const glyphs = groups && points.map(glyph);
  const named = Object.entries(curves ?? {});
  plane.draw(
    glyphs ?? (points && plane.dots(points, "faint")),
    named.map(([, curve], i) => plane.path(curve, LOOKS[i])),
    line && plane.line(...line, "main"),
    marks && plane.dots(marks, "other large"),
  );
  const series = (name, list, isLine) => ({
    name,
    isLine,
    xs: list.map(([a]) => a),
    ys: list.map(([, b]) => b),
  });
  const all = [
    ...named.map(([name, curve]) => series(name, curve, true)),
    series("", points ?? [], false),
  ];
  plane.describe(chartInWords(all, titles ?? []));
  root.append(plane.element);
  if (named.length > 1)
    root.append(legend(...named.map(([name], i) => [LOOKS[i].split(" ")[0], name])));
  if (!faces) return null;

  const pointAt = (place) => {
    pointedAt = place;
    redraw();
  };
  const card = plane.area.appendChild(el("figure", { class: "ef-pointed", hidden: "" }));
  plane.area.onpointermove = plane.area.onpointerdown = (event) => {
    const [px, py] = plane.pointAt(event);
    const gaps = points.map(([a, b]) => Math.hypot(a - px, b - py));
    pointAt(gaps.indexOf(Math.min(...gaps)));
  };
  plane.area.onpointerleave = ({ pointerType }) => pointerType === "mouse" && pointAt(null);
  plane.area.tabIndex = 0;
  plane.area.onkeydown = ({ key }) => {
    const step = { ArrowRight: 1, ArrowLeft: faces.length - 1 }[key];
    if (step) pointAt(((pointedAt ?? -1) + step) % faces.length);
  };
  signal.addEventListener("abort", () => (pointedAt = null));

  const show = onChange((place) => {
    card.hidden = place === null;
    glyphs.forEach((mark, i) => {
      mark.classList.toggle("ef-dim", place !== null && groups[i] !== groups[place]);
      mark.classList.toggle("ef-big", i === place);
    });
    if (place === null) return;
    card.replaceChildren(
      thumbnail(set, faces[place]),
      el("figcaption", {}, set.nameOf(faces[place])),
    );
    card.classList.toggle("ef-right", points[place][0] < (x[0] + x[1]) / 2);
  });
  return () => show(pointedAt);
}
