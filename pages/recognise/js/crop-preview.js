// Shows a crop exactly as it would be sent, so that the visitor can check it first.

import { button, el } from "../../browser/js/dom.js";
import { faceOf, nextFace } from "../../browser/js/photo/photo.js";

/**
 * Shows a crop. `onFace(placement)` is called if the visitor asks for another face of the photo.
 */
export function cropPreview(photo, crop, onFace, ...buttons) {
  const source = `data:image/jpeg;base64,${crop.picture}`;
  const next = button("Next face", () => onFace(nextFace(photo, faceOf(photo))));
  next.hidden = photo.faces.length < 2;
  const picture = el("img", { src: source, alt: "The crop that would be sent" });
  return el("div", { class: "ef-crop-preview" }, picture, next, ...buttons);
}
