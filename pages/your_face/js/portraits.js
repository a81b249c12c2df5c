// Shows two portraits: the photo's head and shoulders, and the same with the face rebuilt.

import { el, figure } from "../../browser/js/dom.js";
import { blankPicture } from "../../browser/js/paint.js";
import { drawPortrait, PORTRAIT } from "../../browser/js/photo/portrait.js";
import { onChange } from "../../browser/js/view.js";
import { frameChoices, showsPortrait } from "./frame-choice.js";
import { rebuiltFigure } from "./rebuilt-figure.js";

/** @type {Part<import("./frame-choice.js").PortraitOptions>} */
export default function ({ root, options }) {
  const original = blankPicture(PORTRAIT.width, PORTRAIT.height, "Original portrait");
  const rebuilt = rebuiltFigure(root, options);
  root.append(figure(original, el("b", {}, "Original")), rebuilt.element);

  let place = null;
  const showPhoto = onChange((photo, placement) => {
    place = drawPortrait(original, photo, placement);
  });
  const paint = onChange(() => rebuilt.paint(original, place));
  return ({ face, photo, k }) => {
    if (!photo || !showsPortrait(options)) return;
    showPhoto(photo, face.placement);
    paint(face, k, frameChoices(options).isOutlined);
  };
}
