// The camera's face becomes the one on show, frame after frame.

import viewfinder from "../../browser/js/parts/viewfinder.js";
import { project } from "../../browser/js/project.js";
import { redraw, view } from "../../browser/js/view.js";

/** @type {Part} */
export default function (given) {
  const { set, options, signal } = given;
  let latest = null;
  viewfinder(given, (cut) => {
    latest = cut;
    publish();
  });

  const depth = () => Math.min(Math.max(view.k, options.bars), set.codes.length);
  let published = 0;

  function publish() {
    if (view.set !== set || signal.aborted) return;
    const name = latest.face ? "moved, zoomed and turned" : "what is under the guide";
    const face = project(set, latest, depth(), (k) => k === view.k);
    published = view.k + depth();
    view.face = { ...face, title: "Aligned crop", name, placement: latest.face };
    redraw();
  }

  // Between frames, and with the camera off, the last frame still follows the slider.
  return ({ k }) => latest && published !== k + depth() && publish();
}
