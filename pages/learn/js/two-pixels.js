// Plots two pixels of every face against each other.

import { checkbox, state, toolbar } from "../../browser/js/controls.js";
import { button, el, fixed } from "../../browser/js/dom.js";
import { Picture } from "../../browser/js/paint.js";
import { PicturePlane, Plane } from "../../browser/js/plane.js";
import { covariance, meanOf, plus } from "../../browser/js/vectors.js";
import { formula } from "./formula.js";
import { loadSmall } from "./small-faces.js";

/** @type {Part<{ formula: string, brow: number[] }>} */
export default async function ({ root, set, options }) {
  const small = await loadSmall(set);
  const { brow } = options;
  const pairs = {
    Neighbours: [brow, plus(brow, [1, 0])],
    "Far apart": [brow, small.pixelNear(0.7, 0.7)],
    "Top corners": [
      [0, 0],
      [small.width - 1, 0],
    ],
  };
  const chosen = state({ pair: pairs.Neighbours, overN: false });

  const mean = new Picture(small, set.say("The mean face")).levels(small.mean);
  const face = new PicturePlane(mean, "The two chosen pixels");
  const handles = ["p", "q"].map((text, i) => {
    const move = (point) => chosen.change({ pair: chosen.pair.with(i, face.pixelAt(point)) });
    return face.handle({ label: `Pixel ${text}`, look: ["main", "other"][i], text, step: 1, move });
  });
  const plot = new Plane({
    x: [0, 255],
    y: [0, 255],
    label: set.say("One dot for each face, placed by its two pixels"),
    titles: ["Grey level at p", "Grey level at q"],
  });
  const divisor = checkbox("Divide by n", (overN) => chosen.change({ overN }));
  const presets = Object.entries(pairs).map(([name, pair]) =>
    button(name, () => chosen.change({ pair })),
  );
  root.append(
    el("div", { class: "ef-beside" }, face.element, plot.element),
    toolbar(...presets, divisor, chosen.resetButton()),
  );
  const show = formula(root, options.formula);

  return () => {
    const [ps, qs] = chosen.pair.map((pixel) => small.valuesAt(small.indexOf(pixel)));
    const points = ps.map((p, i) => [p, qs[i]]);
    const centre = meanOf(points);
    const count = points.length - (chosen.overN ? 0 : 1);
    const [[a, b], [, c]] = covariance(points, centre, count);
    for (const [i, handle] of handles.entries()) face.placeOnPixel(handle, chosen.pair[i]);
    divisor.show(chosen.overN);
    plot.draw(
      plot.dots(points, "faint"),
      plot.line(centre, [0, 1], "main thin"),
      plot.line(centre, [1, 0], "other thin"),
    );
    show({
      meanP: fixed(centre[0], 1),
      meanQ: fixed(centre[1], 1),
      divisor: count,
      variance: fixed(a, 1),
      deviation: fixed(Math.sqrt(a), 1),
      covariance: fixed(b, 1),
      correlation: a * c > 0 ? fixed(b / Math.sqrt(a * c)) : "none: a pixel never changes",
    });
  };
}
