// Shows which labels each eigenface follows, and lets the visitor put one on an axis.

import { menu, toolbar } from "../../browser/js/controls.js";
import { button, el } from "../../browser/js/dom.js";
import { labelShares } from "../../browser/js/label-shares.js";
import { onChange } from "../../browser/js/view.js";
import { mapStateOf } from "./map-state.js";

const RELIT = "?set=orl-relit&view=scatter&colour=lighting";
const MEASURED =
  "The colour compares the brightness of an image’s halves: (right − left) / (right + left). " +
  "Pose changes it, as well as light.";

/** @type {Part<import("./map-state.js").MapOptions>} */
export default async function ({ root, set, options, signal, sendOnce }) {
  const map = await mapStateOf(set, options, signal);
  const { rows, sentence } = options;
  const numbers = Array.from({ length: set.rank }, (_, i) => [i + 1, i + 1]);
  const menus = ["across", "up"].map((way, axis) => {
    const list = menu(set.say(`Eigenface ${way}`), (it) =>
      map.setAxes(map.axes.with(axis, Number(it))),
    );
    list.firstChild.textContent = axis ? "Up" : "Across";
    list.fill(numbers);
    return list;
  });

  let turn = 0; // the axis that the next click changes
  function putOnAxis(number) {
    if (map.axes.includes(number)) return;
    map.setAxes(map.axes.with(turn, number));
    turn = 1 - turn;
  }
  const colouredRow = () => rows.find(({ name }) => name === map.colouring?.name);
  const best = button("Best axes", () => {
    const { shares } = colouredRow();
    const order = [...shares.keys()].sort((a, b) => shares[b] - shares[a]);
    map.setAxes(order.slice(0, 2).map((i) => i + 1));
  });
  best.title = set.say("Plot the two eigenfaces that best show the chosen label");
  best.hidden = !rows.length;

  const bars = rows.length ? labelShares(rows, putOnAxis) : null;
  const title = el("h3", {}, set.say("What each eigenface carries"));
  const about =
    "The share of each weight’s variance that a label explains. Click a bar to plot it.";
  const measured = el("small", {}, MEASURED);
  root.dataset.caption = title.textContent;
  root.append(
    el("div", { class: "ef-axes-head" }, title, toolbar(...menus, best)),
    bars ? el("small", { class: "ef-about-shares" }, about) : "",
    bars?.element ?? "",
    el("p", { class: "ef-about-labels" }, sentence),
    measured,
  );
  if (map.light?.name === "brightness" && set.noun === "face" && options.hasRelitFaces)
    root.append(relitOffer(map, options, sendOnce));

  const show = onChange((x, y, colouring, isMeasured) => {
    menus[0].show(x);
    menus[1].show(y);
    bars?.mark({ [x]: "→", [y]: "↑" });
    best.disabled = !colouring || !colouredRow();
    measured.hidden = !isMeasured;
  });
  return () =>
    show(
      ...map.axes,
      map.colouring,
      map.panels.some((it) => it && !it.groups),
    );
}

/** Offers the relit set: by a plain link on the site, and without a reload in the app. */
function relitOffer(map, { hasServer }, sendOnce) {
  const onclick = (event) => {
    map.reset();
    map.change({ colour: "lighting" });
    if (!hasServer) return;
    event.preventDefault();
    sendOnce("relit", Date.now());
  };
  const words = "No lighting labels here. Try the relit faces.";
  return el("a", { class: "ef-button ef-relit", href: RELIT, onclick }, words);
}
