// Plays and scrubs the clip, over a plot of both trackers' errors.

import { range } from "../../browser/js/controls.js";
import { button, el, fixed } from "../../browser/js/dom.js";
import { Plane } from "../../browser/js/plane.js";
import { keepInLink, redraw } from "../../browser/js/view.js";
import { trackedClip } from "./clip.js";

const still = matchMedia("(prefers-reduced-motion: reduce)");

/** @type {Part<import("./clip.js").ClipOptions>} */
export default async function ({ root, options, signal }) {
  const { clip, trackers } = await trackedClip(options);
  if (signal.aborted) return null;
  const last = clip.seconds.length - 1;
  let request = null;
  const show = (frame) => {
    if (frame === clip.frame) return;
    clip.frame = frame;
    redraw();
  };
  function stop() {
    cancelAnimationFrame(request);
    request = null;
    toggle.ariaLabel = "Play";
    redraw();
  }
  function play() {
    const began = performance.now() - 1000 * clip.seconds[clip.frame === last ? 0 : clip.frame];
    toggle.ariaLabel = "Pause";
    (function advance() {
      const now = (performance.now() - began) / 1000;
      request = requestAnimationFrame(advance);
      show(
        Math.max(
          0,
          clip.seconds.findLastIndex((time) => time <= now + 1e-6),
        ),
      );
      if (clip.frame === last) stop();
    })();
  }
  const toggle = button("", () => (request === null ? play() : stop()), {
    class: "ef-button ef-play",
    "aria-label": "Play",
  });
  const scrubber = range("Frame", { min: 0, max: last, step: 1 }, (frame) => {
    show(frame);
    stop();
  });
  signal.addEventListener("abort", () => cancelAnimationFrame(request));
  const linked = () => (options.simulated && request === null && clip.frame % last) || null;
  keepInLink(() => ({ frame: linked() }), signal);

  const plane = new Plane({
    x: [0, last],
    y: [0, 1.1 * Math.max(1, ...trackers.flatMap(({ errors }) => errors))],
    aspect: 1,
    label: "Each tracker’s error over time",
    titles: [],
  });
  Object.assign(plane, { xTicks: [], mostTicks: 3 });
  const reading = el("small");
  root.append(el("div", { class: "ef-transport" }, toggle, scrubber), reading, plane.element);
  const curves = trackers.map(({ errors }, i) =>
    plane.path(
      errors.map((error, frame) => [frame, error]),
      i ? "other dashed" : "main",
    ),
  );

  if (clip.frame === 0 && !still.matches) play();
  return () => {
    const { frame } = clip;
    const errors = trackers.map(({ errors }, i) =>
      el("b", { class: i ? "ef-other" : "ef-main" }, fixed(errors[frame], 1)),
    );
    scrubber.show(frame, `${fixed(clip.seconds[frame], 1)} s`);
    reading.replaceChildren("Error in grey levels: ", errors[0], " and ", errors[1]);
    plane.draw(curves, plane.line([frame, 0], [0, 1], "thin"));
  };
}
