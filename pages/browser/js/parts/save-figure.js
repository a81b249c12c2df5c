// Gives every picture and chart on the page its Save figure button.
// A part can set `root.dataset.caption`, or `root.dataset.noFigure` if its pictures are controls.

import { waitVisibly } from "../delays.js";
import { el } from "../dom.js";
import { plots } from "../internals.js";
import { imported } from "../network.js";
import { afterEachChange } from "../page-changes.js";

const PICTURES = ":is(canvas, svg):not(.ef-choice *)"; // as in `styles/save-figure.css`

/** @type {Part} */
export default function ({ signal }) {
  function offer(figure, container = figure) {
    if (figure.querySelector(":scope > .ef-save")) return;
    const onclick = async () => {
      const script = imported(new URL("../figure-file.js", import.meta.url));
      (await waitVisibly(offer, "Save figure", script)).saveFigure(figure, container);
    };
    const attributes = { type: "button", title: "Save figure", "aria-label": "Save figure" };
    figure.classList.add("ef-savable");
    const look = container === figure ? "ef-save" : "ef-save ef-low";
    figure.append(el("button", { ...attributes, class: look, onclick }));
  }

  function look() {
    for (const part of document.querySelectorAll(".ef > :not([data-no-figure])"))
      if (part.querySelector(PICTURES)) offer(part);
    for (const plot of plots()) offer(plot, plot.closest("[class*=st-key-]"));
    for (const row of document.querySelectorAll(".picture-row.figures"))
      offer(row.closest(".ef-html"));
  }

  afterEachChange(look, signal);
}
