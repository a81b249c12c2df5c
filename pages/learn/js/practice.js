// The people of the practice set, and its files.

import { button, el, save } from "../../browser/js/dom.js";
import { awaited, download } from "../../browser/js/network.js";
import { openStrip } from "./strip.js";

/** @type {Part} */
export default async function ({ root, options: { people, files } }) {
  root.dataset.noFigure = "";
  const picture = await openStrip(people);
  const faces = Array.from({ length: people.count }, (_, i) => picture(i, `Person ${i + 1}`));
  const buttons = files.map(([title, name, address]) =>
    button(title, async () => {
      const file = download(new URL(address, document.baseURI), "blob");
      save(new Blob([await awaited(root, name, file)], { type: "application/octet-stream" }), name);
    }),
  );
  root.append(
    el("div", { class: "ef-people-row" }, ...faces),
    el("div", { class: "ef-files" }, ...buttons),
  );
}
