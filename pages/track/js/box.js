// Lets the visitor draw the first box: by a drag across the frame, or by its two corners in turn.

import { range, state, toolbar } from "../../browser/js/controls.js";
import { button, el, fixed } from "../../browser/js/dom.js";
import { PicturePlane } from "../../browser/js/plane.js";
import { clipAt } from "./clip.js";

/** @type {Part<{ frames: string, box: number[], start: number }>} */
export default async function ({ root, options, send }) {
  const clip = await clipAt(options.frames);
  const canvas = el("canvas", { width: clip.width, height: clip.height, class: "ef-picture" });
  const plane = new PicturePlane(canvas, "The first frame, and the box to follow");
  const [left, top, width, height] = options.box;
  const drawn = state({
    start: options.start,
    corners: [
      [left, top],
      [left + width, top + height],
    ],
  });
  const moveCorner = (i, point) => drawn.change({ corners: drawn.corners.with(i, point) });
  const handles = ["First", "Second"].map((name, i) =>
    plane.handle({
      label: `${name} corner`,
      look: "main",
      step: 2,
      move: (to) => moveCorner(i, to),
    }),
  );
  plane.onDrag((from, to) => drawn.change({ corners: [from, to] }));

  const follow = () => {
    const [[x0, y0], [x1, y1]] = drawn.corners;
    const box = [Math.min(x0, x1), Math.min(y0, y1), Math.abs(x1 - x0), Math.abs(y1 - y0)];
    // With the time, so that the same box counts as news.
    send("box", { box: box.map(Math.round), start: drawn.start, at: Date.now() });
  };
  const hint = el("span", {}, "Drag a box around the thing to follow.");
  const limits = { min: 0, max: clip.images.length - 2, step: 1 };
  const scrubber = range("Frame to start from", limits, (start) => drawn.change({ start }));
  root.append(plane.element, toolbar(scrubber), toolbar(hint, button("Follow this box", follow)));

  return () => {
    canvas.getContext("2d").drawImage(clip.images[drawn.start], 0, 0);
    scrubber.show(drawn.start, `From ${fixed(clip.seconds[drawn.start], 1)} s`);
    const [[x0, y0], [x1, y1]] = drawn.corners;
    plane.draw(
      plane.path(
        [
          [x0, y0],
          [x1, y0],
          [x1, y1],
          [x0, y1],
          [x0, y0],
        ],
        "window",
      ),
    );
    for (const [i, handle] of handles.entries()) plane.place(handle, drawn.corners[i]);
  };
}
