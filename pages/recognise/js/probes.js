// Shows the kinds of probe, and a row of the chosen kind.

import { button, el } from "../../browser/js/dom.js";
import { Picture } from "../../browser/js/paint.js";
import { onChange } from "../../browser/js/view.js";
import { KINDS, probeViewOf } from "./probe-view.js";

const ROW_LENGTH = 8;

/** @type {Part<import("./probe-view.js").ProbeOptions>} */
export default async function ({ root, set, options, signal }) {
  const probeView = await probeViewOf(set, options, signal);
  const choose = ({ place }) => probeView.change({ place });
  const kinds = Object.keys(KINDS).filter((kind) => probeView.ofKind(kind).length);
  const tabs = kinds.map((kind) =>
    button(KINDS[kind].title, () => choose(probeView.firstOf(kind))),
  );
  const current = () => probeView.probes[probeView.chosen.place];
  const rowStart = () => {
    const place = probeView.ofKind(current().kind).indexOf(current());
    return place - (place % ROW_LENGTH);
  };
  const step = (by) => {
    const all = probeView.ofKind(current().kind);
    const rows = Math.ceil(all.length / ROW_LENGTH);
    choose(all[((rowStart() / ROW_LENGTH + by + rows) % rows) * ROW_LENGTH]);
  };
  const photos = el("div", { class: "ef-photos", role: "group", "aria-label": "Probes" });
  root.append(
    el("div", { class: "ef-starts" }, ...tabs),
    el(
      "div",
      { class: "ef-probe-row" },
      button("‹", () => step(-1), { "aria-label": "Previous probes" }),
      photos,
      button("›", () => step(1), { "aria-label": "Next probes" }),
    ),
  );

  const choice = (probe) => {
    const attributes = { class: "ef-choice", "aria-label": probe.name };
    const element = button("", () => choose(probe), attributes);
    probeView.pictures(probe).then((file) => {
      element.append(new Picture(file, probe.name).levels(file.pixels));
    });
    return Object.assign(element, { probe });
  };
  const showRow = onChange((kind, start) => {
    photos.replaceChildren(
      ...probeView
        .ofKind(kind)
        .slice(start, start + ROW_LENGTH)
        .map(choice),
    );
    for (const [i, tab] of tabs.entries()) tab.ariaPressed = kinds[i] === kind;
  });
  return () => {
    showRow(current().kind, rowStart());
    for (const element of photos.children) element.ariaPressed = element.probe === current();
  };
}
