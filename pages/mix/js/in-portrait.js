// Puts a mixed face into the visitor's portrait, which fades into a friend's during a morph.

import { el } from "../../browser/js/dom.js";
import { faceOf } from "../../browser/js/photo/photo.js";
import {
  drawPortrait,
  drawWithFaceAt,
  PORTRAIT,
  RebuiltPortrait,
} from "../../browser/js/photo/portrait.js";
import { onChange } from "../../browser/js/view.js";

export const hasPortrait = ({ start, photo }) => start === "photo" && photo?.photo.faces.length > 0;

/** Returns its canvas, and `paint(crop, mixture, morph)`, which returns that canvas. */
export function mixedPortrait(frame, label) {
  const portrait = new RebuiltPortrait(frame, label);
  const [own, friends, both] = [0, 1, 2].map(() => el("canvas", PORTRAIT));
  let place = null;
  const showPhotos = onChange((photo, placement, friend) => {
    place = drawPortrait(own, photo, placement);
    if (friend) drawWithFaceAt(friends, friend, faceOf(friend), place);
  });
  function blended(morph) {
    const context = both.getContext("2d");
    context.globalAlpha = 1;
    context.drawImage(own, 0, 0);
    context.globalAlpha = morph;
    context.drawImage(friends, 0, 0);
    return both;
  }
  function paint(crop, { photo: { photo }, friend }, morph) {
    showPhotos(photo, faceOf(photo), friend?.photo);
    return portrait.paint(friend ? blended(morph) : own, crop, place);
  }
  return { canvas: portrait.canvas, paint };
}
