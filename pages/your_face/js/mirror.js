// Makes the camera's face the one on show, frame after frame.

import { setOwnPhoto } from "../../browser/js/photo/own.js";
import { viewfinder } from "../../browser/js/photo/viewfinder.js";
import { NO_TONE, project } from "../../browser/js/project.js";
import { redraw, view, watch } from "../../browser/js/view.js";

/** @type {Part<OnDevice & Viewing & { bars: number }>} */
export default function (given) {
  const { set, options, signal } = given;
  const waiting = { title: "The mean face", name: "until there is yours" };
  let latest = { own: Float64Array.from(set.mean), tone: NO_TONE, ...waiting, face: null };
  let live = null; // the latest frame of the camera
  let published = null;

  viewfinder(
    given,
    // The frozen face is cut as the visitor saw it cut.
    (photo, outline) =>
      setOwnPhoto({ ...photo, byHand: photo.faces.length || latest.face ? outline : null }),
    (cut) => {
      const name = cut.face ? "moved, zoomed and turned" : "what is under the guide";
      latest = { ...cut, title: "Aligned crop", name };
      live = { canvas: cut.canvas, placement: cut.placement };
      publish();
    },
  );

  /**
   * Shows the latest frame. It also runs with the camera off, so that the frame follows the slider.
   */
  function publish() {
    if (view.set !== set || !view.outside || signal.aborted) return;
    const { k } = view;
    const depth = Math.min(Math.max(k, options.bars), set.codes.length);
    const isCurrent = published?.of === latest && published.k === k && published.depth === depth;
    if (isCurrent && view.face) return;
    published = { of: latest, k, depth };
    const { title, name, face: placement } = latest;
    const face = project(set, latest, depth, (at) => at === k, options.bars);
    view.face = { ...face, title, name, placement, live };
    view.photo = null;
    redraw();
  }
  watch(publish, null, signal);
}
