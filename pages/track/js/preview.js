// Plays the clip by itself, while the trackers are still at work on it.

import { el } from "../../browser/js/dom.js";
import { clipAt } from "./clip.js";

/** @type {Part<{ frames: string, simulated: boolean }>} */
export default async function ({ root, options, signal }) {
  const { width, height, images, seconds } = await clipAt(options.frames);
  root.dataset.noFigure = "";
  root.style.setProperty("--aspect", String(width / height));
  const attributes = { width, height, class: "ef-picture", role: "img", "aria-label": "The clip" };
  const canvas = el("canvas", attributes);
  const mark = options.simulated ? el("small", {}, "Simulated") : "";
  root.append(el("h3", {}, "The clip"), el("div", { class: "ef-screen" }, canvas, mark));

  const isStill = matchMedia("(prefers-reduced-motion: reduce)").matches;
  const pause = (1000 * (seconds.at(-1) - seconds[0])) / (images.length - 1);
  let frame = 0;
  function advance() {
    canvas.getContext("2d").drawImage(images[frame++ % images.length], 0, 0);
    if (!isStill && !signal.aborted) setTimeout(advance, pause);
  }
  advance();
  return null;
}
