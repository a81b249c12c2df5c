// Shows the people of the practice set, and offers its files.

import { waitVisibly } from "../../browser/js/delays.js";
import { button, el, save } from "../../browser/js/dom.js";
import { download } from "../../browser/js/network.js";
import { openStrip } from "./strip.js";

/**
 * @typedef {object} Options
 * @property {{ jpeg: string, count: number, height: number, width: number }} people
 * @property {Record<string, string>} files
 * @property {{ start: number, rows: number, columns: number }} table
 */

/** @type {Part<Options>} */
export default async function ({ root, options: { people, files, table } }) {
  root.dataset.noFigure = "";
  const picture = await openStrip(people);
  const faces = Array.from({ length: people.count }, (_, i) => picture(i, `Person ${i + 1}`));
  const fetched = (suffix) =>
    waitVisibly(
      root,
      "the faces",
      download(new URL(files[suffix], document.baseURI), "arrayBuffer"),
    );
  const offer = (title, suffix, make) =>
    button(`${title} (${suffix})`, async () => {
      const file = new Blob([await make(suffix)], { type: "application/octet-stream" });
      save(file, `practice-faces${suffix}`);
    });
  const buttons = [
    offer("NumPy", ".npz", fetched),
    offer("MATLAB or Octave", ".mat", fetched),
    offer("Any language", ".csv", async () => csvOf(await fetched(".npz"), table)),
  ];
  root.append(
    el("div", { class: "ef-people-row" }, ...faces),
    el("div", { class: "ef-files" }, ...buttons),
  );
}

function csvOf(npz, { start, rows, columns }) {
  const line = (_, row) => `${new Uint8Array(npz, start + row * columns, columns).join()}\n`;
  return Array.from({ length: rows }, line).join("");
}
