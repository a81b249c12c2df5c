// Shows some photos of one person, and the same photos without their first few eigenfaces.

import { toolbar } from "../../browser/js/controls.js";
import { waitVisibly } from "../../browser/js/delays.js";
import { el } from "../../browser/js/dom.js";
import { Picture } from "../../browser/js/paint.js";
import { addEigenface } from "../../browser/js/rebuild.js";
import { onChange } from "../../browser/js/view.js";
import { skipping } from "./skipping.js";

const SHOWN = 4;

/** @type {Part<import("./skipping.js").SkipOptions>} */
export default function ({ root, set, options, signal }) {
  const { chosen, slider, update } = skipping(options, signal);
  const title = el("b", { class: "ef-side" });
  const grid = el("div", { class: "ef-skip-rows" });
  root.append(grid, toolbar(slider));

  let turn = 0;
  const show = onChange(async (index, skip) => {
    const mine = ++turn;
    const { person, photo } = set.place(index);
    const all = set.people[person].faces;
    const indices = [...all.slice(photo), ...all.slice(0, photo)].slice(0, SHOWN);
    const faces = await waitVisibly(
      grid,
      "the photos",
      Promise.all(indices.map((i) => set.face(i))),
    );
    if (mine !== turn) return;
    const without = ({ pixels, weights }) => {
      const rest = Float64Array.from(pixels);
      for (let i = 0; i < skip; i++) addEigenface(rest, set, i, -weights[i]);
      return rest;
    };
    title.textContent = `Without ${skip}`;
    root.dataset.caption = `Photos of one person, and the same without the first ${skip} eigenfaces`;
    grid.style.setProperty("--photos", String(faces.length));
    grid.replaceChildren(
      el("b", { class: "ef-side" }, "Photos"),
      ...faces.map((face) => new Picture(set, face.name).levels(face.pixels)),
      title,
      ...faces.map((face) =>
        new Picture(set, `${face.name}, without ${skip}`).levels(without(face)),
      ),
    );
  });
  return ({ index }) => {
    update();
    show(index, Math.min(chosen.skip, set.codes.length));
  };
}
