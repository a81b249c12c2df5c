// Lets the visitor see the face in its portrait, or as crops with the residual.

import { checkbox, sharedState, toolbar } from "../../browser/js/controls.js";
import { el } from "../../browser/js/dom.js";
import { keepInLink, onChange, view } from "../../browser/js/view.js";

/** @typedef {{ frame: Frame, linkedFrame: string }} PortraitOptions */

const HONEST = "Only the face is rebuilt. The rest is the original photo.";

/**
 * Returns the choices, which outlive the page. Only the link that was opened first counts.
 * @param {PortraitOptions} options
 */
export function frameChoices({ linkedFrame }) {
  return sharedState("frame", { isCrop: linkedFrame === "crop", isOutlined: false });
}

/** Tells whether a portrait can be drawn. A photo in which no face was found has none. */
const hasPortrait = ({ face, photo }) => !photo || Boolean(face.placement && photo.faces.length);

/** @param {PortraitOptions} options */
export const showsPortrait = (options) => !frameChoices(options).isCrop && hasPortrait(view);

/** @type {Part<PortraitOptions>} */
export default function ({ root, options, signal }) {
  const chosen = frameChoices(options);
  keepInLink(() => ({ frame: chosen.isCrop ? "crop" : null }), signal);
  const honest = el("span", {}, HONEST);
  const outline = checkbox("Outline", (isOutlined) => chosen.change({ isOutlined }));
  const crops = checkbox("Crops and residual", (isCrop) => chosen.change({ isCrop }));
  root.append(toolbar(honest, outline, crops));
  const show = onChange((isPortrait, canChoose) => {
    root.parentElement.classList.toggle("ef-as-portraits", isPortrait);
    honest.hidden = !isPortrait;
    outline.hidden = !isPortrait;
    crops.hidden = !canChoose;
    outline.show(chosen.isOutlined);
    crops.show(chosen.isCrop);
  });
  return () => show(showsPortrait(options), hasPortrait(view));
}
