// Shows the camera's whole picture, with the face in it rebuilt.

import { el } from "../../browser/js/dom.js";
import { onChange } from "../../browser/js/view.js";
import { frameChoices, showsPortrait } from "./frame-choice.js";
import { rebuiltFigure } from "./rebuilt-figure.js";

const BLANK_PLACE = [320, 240, 200, 0];

/** @type {Part<import("./frame-choice.js").PortraitOptions>} */
export default function ({ root, options }) {
  const rebuilt = rebuiltFigure(root, options);
  const blank = el("canvas", { width: 640, height: 480 }); // until the camera has started
  blank.getContext("2d").fillRect(0, 0, blank.width, blank.height);
  root.append(rebuilt.element);
  const paint = onChange(({ live }) =>
    rebuilt.paint(live?.canvas ?? blank, live?.placement ?? BLANK_PLACE),
  );
  return ({ face }) => showsPortrait(options) && paint(face, frameChoices(options).isOutlined);
}
