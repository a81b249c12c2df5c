// Shows one face under a lamp that the reader moves, and that picture rebuilt from a few
// eigenfaces.

import { range, state, toolbar } from "../../browser/js/controls.js";
import { el, figure, number, percent } from "../../browser/js/dom.js";
import { bytes } from "../../browser/js/face-set.js";
import { download } from "../../browser/js/network.js";
import { Picture } from "../../browser/js/paint.js";
import { Plane } from "../../browser/js/plane.js";

const REACH = 58; // degrees

/** @type {Part<{ pictures: string, k: number }>} */
export default async function ({ root, options }) {
  const file = await download(new URL(options.pictures, document.baseURI), "json");
  const { lamps, mean, eigenfaces, weights, kept } = file;
  const pixels = bytes(file.pixels);
  const chosen = state({ lamp: [-35, 15], k: options.k });
  root.style.setProperty("--aspect", String(file.width / file.height));
  root.dataset.caption = "One face under a moving lamp, rebuilt from a few eigenfaces";

  const ends = [-REACH, REACH];
  const plane = new Plane({ x: ends, y: ends, label: "The places of the lamp" });
  const move = (lamp) => chosen.change({ lamp });
  const say = ([right, up]) => `${number(right)} degrees to the right, ${number(up)} up`;
  const handle = plane.handle({ label: "The lamp", look: "other", step: 15, move, say });
  plane.onTap(move);
  const photo = new Picture(file, "Under this lamp");
  const rebuilt = new Picture(file, "Rebuilt under this lamp");
  const about = el("span");
  const limit = 3 / Math.sqrt(mean.length);
  const terms = eigenfaces.map((eigenface, i) =>
    figure(new Picture(file, `Eigenface ${i + 1}`).signed(eigenface, limit), el("small")),
  );
  const limits = { min: 0, max: eigenfaces.length };
  const slider = range("Eigenfaces for this face", limits, (k) => chosen.change({ k }));
  root.append(
    el(
      "div",
      { class: "ef-lamp-row" },
      figure(plane.element, "The lamp"),
      figure(photo.canvas, "The picture"),
      figure(rebuilt.canvas, about),
    ),
    el("div", { class: "ef-lamp-terms" }, ...terms),
    toolbar(slider, chosen.resetButton()),
  );

  return () => {
    const { lamp, k } = chosen;
    const distances = lamps.map(([right, up]) => Math.hypot(right - lamp[0], up - lamp[1]));
    const nearest = distances.indexOf(Math.min(...distances));
    const own = weights[nearest];
    plane.draw(plane.dots(lamps, "faint"), plane.dots([lamps[nearest]], "other large"));
    plane.place(handle, lamp);
    photo.levels(pixels.subarray(nearest * mean.length, (nearest + 1) * mean.length));
    const mixed = (level, p) =>
      own.slice(0, k).reduce((sum, weight, i) => sum + weight * eigenfaces[i][p], level);
    rebuilt.levels(mean.map(mixed));
    about.textContent = `k = ${k} keeps ${percent(kept[k], 0)}`;
    for (const [i, term] of terms.entries()) {
      term.classList.toggle("ef-unused", i >= k);
      term.querySelector("small").textContent = `× ${number(Math.round(own[i]))}`;
    }
    slider.show(k, `k = ${k}`);
  };
}
