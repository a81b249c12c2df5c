// Shows a face from its weights, beside the JPEG that is nearest in size.

import { waitVisibly } from "../../browser/js/delays.js";
import { el, figure, fixed, percent } from "../../browser/js/dom.js";
import { Picture } from "../../browser/js/paint.js";
import { RunningSum } from "../../browser/js/rebuild.js";
import { chooseFace, onChange, redraw, view } from "../../browser/js/view.js";
import { formula } from "./formula.js";

/** @type {Part<{ formula: string, faces: number, costs: number[][], d: number }>} */
export default function ({ root, set, options }) {
  const [original, rebuilt] = ["Original", "Reconstruction"].map((name) => new Picture(set, name));
  const blocky = original.canvas.className;
  const jpeg = el("img", { class: blocky, alt: "The JPEG" });
  const notes = [0, 1, 2].map(() => el("small"));
  const titled = (picture, title, note) => figure(picture, el("b", {}, title), note);
  root.append(
    el(
      "div",
      { class: "ef-pictures" },
      titled(original.canvas, "Original", notes[0]),
      titled(rebuilt.canvas, "PCA", notes[1]),
      titled(jpeg, "JPEG", notes[2]),
    ),
  );
  const show = formula(root, options.formula);
  const sum = new RunningSum(set);

  let files = null;
  const fetchFiles = onChange(async (index) => {
    files = null;
    if (index >= options.faces) return chooseFace(0);
    const arrived = await waitVisibly(root, "the JPEG files", set.file(`jpegs-${index}.json`));
    if (index !== view.index) return;
    files = arrived;
    redraw();
  });
  const showFile = onChange(({ content }) => (jpeg.src = `data:image/jpeg;base64,${content}`));
  const note = (i, bytes, error) =>
    notes[i].replaceChildren(`${fixed(bytes, 0)} bytes`, el("br"), `error ${fixed(error, 1)}`);

  return ({ face, index, k }) => {
    fetchFiles(index);
    const [perFace, apparent, real, paysFrom] = options.costs[k];
    original.levels(face.pixels);
    rebuilt.levels(sum.moveTo(face.weights, k)).dataset.k = sum.k;
    note(0, options.d, 0);
    note(1, perFace, face.errors[k]);
    show({
      k,
      apparent: percent(apparent),
      perFace: fixed(perFace, 0),
      real: real < 0 ? `${percent(-real)} more than the pixels` : `${percent(real)} saved`,
      paysFrom: paysFrom ? set.say(`from ${fixed(paysFrom, 0)} faces on`) : "never",
    });
    if (!files) return;
    const gap = (file) => Math.abs(file.bytes - perFace);
    const nearest = files.reduce((best, file) => (gap(file) < gap(best) ? file : best));
    showFile(nearest);
    note(2, nearest.bytes, nearest.error);
  };
}
