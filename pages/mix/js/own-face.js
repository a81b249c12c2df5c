// Makes the visitor's photo a start for the mixture, and says how that goes.

import { el } from "../../browser/js/dom.js";
import { weighed } from "../../browser/js/photo/cutting.js";
import { onOwnPhoto, ownPhoto, restored } from "../../browser/js/photo/own.js";
import { faceOf } from "../../browser/js/photo/photo.js";
import { statusList } from "../../browser/js/photo/reading.js";
import { mayStartFromPhoto, noteOnLeaving } from "./arrival.js";

const LOADING = "Your photo is next: the eigenfaces are still loading.";
const NO_FACE = "No face was found in your photo, so all of it is used.";

/** Returns the element with its remarks. */
export function followOwnPhoto(mixture, set, { onDevice, depth }, signal) {
  const remarks = statusList();
  const say = (text) => remarks.replaceChildren(...(text ? [el("p", {}, text)] : []));

  async function take() {
    const photo = ownPhoto();
    say(photo && mayStartFromPhoto() && LOADING);
    const face = photo && (await weighed(photo, set, onDevice.frame, depth));
    if (signal.aborted) return;
    // The search for more faces may have ended meanwhile. `mixture.ready` waits for that photo.
    if (photo !== ownPhoto()) return take();
    mixture.takePhoto(face, mayStartFromPhoto());
    say(mixture.start === "photo" && !faceOf(photo) && NO_FACE);
  }
  noteOnLeaving(mixture, signal);
  mixture.ready = restored.then(take);
  onOwnPhoto(() => {
    take();
    // Photos are given at the foot of the page, and what comes of one is at its head.
    if (ownPhoto()) remarks.parentElement.scrollIntoView({ block: "center" });
  }, signal);
  return remarks;
}
