// Shows one mistake's eigenfaces and reconstruction, above the right ones.

import { range, state } from "../../browser/js/controls.js";
import { waitVisibly } from "../../browser/js/delays.js";
import { el, figure, fixed } from "../../browser/js/dom.js";
import { download } from "../../browser/js/network.js";
import { keepInLink, onChange } from "../../browser/js/view.js";
import { openStrip } from "./strip.js";

const USUAL_K = 20;
const KEY = "Red entries are positive, and blue ones negative. Each is drawn at unit length.";
const opened = new Map();
let choice = null;

/**
 * @typedef {object} Options
 * @property {Record<string, { title: string, cause: string, mend: string, file: string }>} mistakes
 * @property {string} right
 * @property {string} chosen
 * @property {string} k
 * @property {number[]} ks
 */

/** @type {Part<Options>} */
export default async function ({ root, options, signal }) {
  const { mistakes, right, chosen, k, ks } = options;
  choice ??= state({ name: chosen, place: ks.indexOf(Number(k || USUAL_K)) });
  const linkedK = () => (ks[choice.place] === USUAL_K ? null : ks[choice.place]);
  keepInLink(() => ({ mistake: choice.name, "mistake-k": linkedK() }), signal);
  const list = el(
    "select",
    {
      class: "ef-field",
      "aria-label": "Mistake",
      onchange: () => choice.change({ name: list.value }),
    },
    ...Object.entries(mistakes).map(([name, { title }]) => new Option(title, name)),
  );
  const slider = range("k, the number of eigenfaces", { min: 0, max: ks.length - 1 }, (place) =>
    choice.change({ place }),
  );
  const table = el("div", { class: "ef-compared" });
  const cause = el("p");
  const mend = el("code");
  root.append(
    el("div", { class: "ef-controls" }, list, slider),
    table,
    el("small", {}, KEY),
    cause,
    mend,
  );

  const good = await open(right);
  const draw = onChange(async (name, place) => {
    list.value = name;
    slider.show(place, `k = ${ks[place]}`);
    const made = await waitVisibly(root, "that mistake", open(mistakes[name].file));
    if (name !== choice.name || place !== choice.place) return;
    const last = name === "noise-vector" ? ks.at(-1) : made.count;
    table.replaceChildren(
      ...row("With it", made, place, last),
      ...row("Right", good, place, good.count),
    );
    cause.textContent = mistakes[name].cause;
    mend.textContent = mistakes[name].mend;
    root.dataset.caption = `${mistakes[name].title}, above the right result, at k = ${ks[place]}`;
  });
  await open(mistakes[choice.name].file);
  return () => draw(choice.name, choice.place);
}

function open(address) {
  if (!opened.has(address)) opened.set(address, fetchPictures(address));
  return opened.get(address);
}

async function fetchPictures(address) {
  const { eigenfaces, rebuilt, errors } = await download(
    new URL(address, document.baseURI),
    "json",
  );
  return {
    count: eigenfaces.count,
    eigenface: await openStrip(eigenfaces),
    rebuilt: rebuilt && (await openStrip(rebuilt)),
    errors,
  };
}

/** Makes one row of results. `last` is the number of the last eigenface that is shown. */
function row(title, { count, eigenface, rebuilt, errors }, place, last) {
  const eigenfaces = Array.from({ length: count }, (_, i) => {
    const name = `eigenface ${i + 1 < count ? i + 1 : last}`;
    return figure(eigenface(i, `${title}: ${name}`), el("small", {}, name));
  });
  const error = errors[place];
  const words = error >= 1e4 ? error.toExponential(0).replace("+", "") : fixed(error ?? 0, 1);
  const face = rebuilt
    ? figure(rebuilt(place, `${title}: the reconstruction`), el("b", {}, `error ${words}`))
    : el("small", {}, "No face: the shapes do not fit.");
  return [el("b", { class: "ef-side" }, title), ...eigenfaces, face];
}
