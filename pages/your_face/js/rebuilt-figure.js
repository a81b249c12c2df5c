// Shows the rebuilt portrait with its caption. It takes the face from the part `pictures`.

import { el, figure, setText } from "../../browser/js/dom.js";
import { RebuiltPortrait } from "../../browser/js/photo/portrait.js";
import { frameChoices } from "./frame-choice.js";

/**
 * Returns the figure, and `paint(original, place)`.
 * @param {HTMLElement} root
 * @param {import("./frame-choice.js").PortraitOptions} options
 */
export function rebuiltFigure(root, options) {
  const portrait = new RebuiltPortrait(options.frame, "Rebuilt portrait");
  const recipe = el("small");
  const element = figure(portrait.canvas, el("b", {}, "Rebuilt"), recipe);
  function paint(original, place) {
    // That part comes before this one, so it has painted the reconstruction already.
    /** @type {HTMLCanvasElement} */
    const crop = root.parentElement.querySelector(".ef-pictures canvas[data-k]");
    const { k } = crop.dataset;
    portrait.paint(original, crop, place, frameChoices(options)).dataset.k = k;
    setText(recipe, crop.parentElement.querySelector("small").textContent);
    root.ariaBusy = crop.closest(".ef-pictures").ariaBusy;
    root.dataset.caption = `A portrait whose face is rebuilt with k = ${k}`;
  }
  return { element, paint };
}
