// Shows the frame twice: with the tracker that learns, and with the one that keeps its first
// template.

import { el } from "../../browser/js/dom.js";
import { onChange } from "../../browser/js/view.js";
import { trackedClip } from "./clip.js";

const TRACKERS = [
  { name: "A basis that learns", look: "main", colour: "#8f6bff" },
  { name: "The first template", look: "other", colour: "#ffa62b" },
];
const FINE = 2; // canvas pixels for each of the clip's, for sharp lines

/** @type {Part<import("./clip.js").ClipOptions>} */
export default async function ({ root, options }) {
  const { clip, trackers } = await trackedClip(options);
  root.style.setProperty("--aspect", String(clip.width / clip.height));
  const screens = TRACKERS.map(({ name, look }) => {
    const size = { width: FINE * clip.width, height: FINE * clip.height };
    const canvas = el("canvas", { ...size, class: "ef-picture", role: "img", "aria-label": name });
    const status = el("span");
    const mark = options.simulated ? el("small", {}, "Simulated") : "";
    const title = el("h3", {}, el("span", { class: `ef-${look}` }, name), status);
    root.append(el("div", {}, title, el("div", { class: "ef-screen" }, canvas, mark)));
    return { canvas, status };
  });

  const draw = onChange((frame) =>
    screens.forEach(({ canvas, status }, i) => {
      const { boxes, clouds, lost } = trackers[i];
      const context = canvas.getContext("2d");
      context.setTransform(FINE, 0, 0, FINE, 0, 0);
      context.drawImage(clip.images[frame], 0, 0);
      context.fillStyle = TRACKERS[i].colour;
      const cloud = clouds[frame];
      for (let p = 0; p < cloud.length; p += 2)
        context.fillRect(cloud[p] - 0.7, cloud[p + 1] - 0.7, 1.4, 1.4);

      const [x, y, width, height, degrees] = boxes[frame];
      context.translate(x, y);
      context.rotate((degrees * Math.PI) / 180);
      context.setLineDash(lost[frame] ? [6, 5] : []);
      for (const [strokeStyle, lineWidth] of [
        ["#000a", 4],
        [TRACKERS[i].colour, 2.4],
      ]) {
        Object.assign(context, { strokeStyle, lineWidth });
        context.strokeRect(-width / 2, -height / 2, width, height);
      }
      status.textContent = lost[frame] ? ": lost" : "";
      canvas.dataset.frame = frame;
    }),
  );
  return () => draw(clip.frame);
}
