// Shows three faces side by side, each at several values of k.

import { waitVisibly } from "../../browser/js/delays.js";
import { button, el, section } from "../../browser/js/dom.js";
import { Picture } from "../../browser/js/paint.js";
import { RunningSum } from "../../browser/js/rebuild.js";
import { onChange, setK } from "../../browser/js/view.js";

const RUNGS = [0, 10, 30, 50, 100];

/** @type {Part} */
export default function ({ root, set }) {
  const rungs = [...RUNGS.filter((k) => k < set.rank), set.rank];
  const heads = rungs.map((k) =>
    button(`k = ${k}`, () => setK(k), { class: "ef-button ef-heading" }),
  );
  const rows = Array.from({ length: Math.min(3, set.count) }, () => comparisonRow(set, rungs));
  root.append(
    ...section(
      set.say("Three faces, from k = 0 to all eigenfaces"),
      set.say("Each starts as the same mean face. At which k could you tell which is which?"),
    ),
    el(
      "div",
      { class: "ef-rungs", style: `--rungs: ${rungs.length}` },
      ...heads,
      ...rows.flatMap((row) => row.elements),
    ),
  );

  // Spread over the set, and fixed, so that a new choice changes the first row only.
  const others = [0.24, 0.77, 0.5, 0].map((share) => Math.floor(share * set.count));
  const showFaces = onChange((face, index, ready) => {
    rows[0].show(face, ready);
    const company = [...new Set(others)].filter((other) => other !== index);
    rows.slice(1).forEach(async (row, i) => {
      row.show(await waitVisibly(row, set.nameOf(company[i]), set.face(company[i])), ready);
    });
  });
  return ({ face, index, k }) => {
    showFaces(face, index, rungs.filter((rung) => rung <= set.codes.length).length);
    for (const [i, head] of heads.entries()) head.ariaPressed = rungs[i] === k;
  };
}

function comparisonRow(set, rungs) {
  const pictures = rungs.map(() => new Picture(set, "Not loaded yet"));
  const name = el("small");
  const sum = new RunningSum(set);
  const show = onChange((face, ready) => {
    name.textContent = face.name;
    rungs.slice(0, ready).forEach((k, i) => {
      pictures[i].levels(sum.moveTo(face.weights, k)).ariaLabel = `${face.name} at k = ${k}`;
    });
  });
  return { elements: [...pictures.map((picture) => picture.canvas), name], show };
}
