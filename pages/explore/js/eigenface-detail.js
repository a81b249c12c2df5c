// Shows one eigenface up close: what it does to the mean face, and who has least and most of it.

import { button, el, figure, number, percent } from "../../browser/js/dom.js";
import { Picture, thumbnail } from "../../browser/js/paint.js";
import { addEigenface } from "../../browser/js/rebuild.js";
import { chooseFace } from "../../browser/js/view.js";

const REACH = 3; // standard deviations

/** Shows one eigenface in detail. `tile` is 0 for the mean face, and `large` is its picture. */
export function showDetail(root, set, tile, large) {
  large.classList.add("ef-large");
  if (tile === 0) {
    const text = `Each pixel is the average of that pixel in all ${number(set.count)} images.`;
    const hint = el("p", { class: "ef-hint" }, `${text} It is the reconstruction at k = 0.`);
    root.replaceChildren(
      el("h3", {}, set.say("The mean face")),
      el("div", { class: "ef-moved" }, large),
      hint,
    );
    return;
  }

  const i = tile - 1;
  const moved = (sign) => {
    const label = `mean ${sign < 0 ? "−" : "+"} ${REACH}σ`;
    const pixels = addEigenface(Float64Array.from(set.mean), set, i, sign * REACH * set.spreads[i]);
    return figure(new Picture(set, label).levels(pixels), label);
  };
  const photos = (title, faces) => {
    const choices = faces.map((face) =>
      button(thumbnail(set, face), () => chooseFace(face), {
        class: "ef-choice",
        title: set.nameOf(face),
      }),
    );
    return figure(el("div", {}, ...choices), title);
  };
  const share = percent(set.kept[tile] - set.kept[i], 2);
  root.replaceChildren(
    el("h3", {}, set.say(`Eigenface ${tile} `), el("small", {}, `${share} of the variance`)),
    el("div", { class: "ef-moved" }, moved(-1), large, moved(1)),
    el(
      "p",
      { class: "ef-hint" },
      `σ = ${number(set.spreads[i])} is the standard deviation of its weights.`,
    ),
    el(
      "div",
      { class: "ef-extremes" },
      photos("Lowest weights", set.lowest[i]),
      photos("Highest weights", set.highest[i].toReversed()),
    ),
  );
}
