// Shows one slider for each leading weight, beside its eigenface.

import { button, el, fixed } from "../../browser/js/dom.js";
import { Picture, signedKey } from "../../browser/js/paint.js";
import { eigenface } from "../../browser/js/rebuild.js";
import { onChange, redraw } from "../../browser/js/view.js";
import { mixtureOf, REACH } from "./mixture.js";

const AT_A_TIME = 12;

/** @type {Part<import("./mixture.js").MixOptions>} */
export default function ({ root, set, options }) {
  const mixture = mixtureOf(set, options);
  root.dataset.noFigure = "";
  const list = el("div", { class: "ef-fader-list" });
  const faders = [];
  let wanted = Math.max(
    AT_A_TIME,
    ...[...mixture.nudges.keys(), ...mixture.additions.keys()].map((i) => i + 1),
  );
  const more = button("More", () => {
    wanted += AT_A_TIME;
    redraw();
    list.scrollTo({ top: list.scrollHeight, behavior: "smooth" });
  });
  const key = signedKey(
    set,
    set.eigenfaceLimit,
    "When you drag to the right, the red areas get brighter and the blue areas darker.",
  );
  root.append(list, el("div", { class: "ef-key" }, ...key, more));

  function fader(i) {
    const label = set.say(`Weight of eigenface ${i + 1}`);
    const oninput = () => mixture.setScores([i, input.valueAsNumber]);
    const limits = { min: -REACH, max: REACH, step: 0.05 };
    const input = el("input", { type: "range", ...limits, "aria-label": label, oninput });
    const value = el("output", { "aria-hidden": true });
    const picture = new Picture(set, set.say(`Eigenface ${i + 1}`));
    list.append(
      el(
        "div",
        { class: "ef-fader" },
        picture.signed(eigenface(set, i), set.eigenfaceLimit),
        el("div", { class: "ef-track" }, el("p", {}, el("b", {}, i + 1), value), input),
      ),
    );
    return onChange((z) => {
      input.value = z;
      value.textContent = input.ariaValueText = `${z >= 0.005 ? "+" : ""}${fixed(z)} σ`;
    });
  }

  return () => {
    while (faders.length < Math.min(wanted, set.codes.length)) faders.push(fader(faders.length));
    more.disabled = wanted >= set.rank;
    const { weights } = mixture;
    for (const [i, show] of faders.entries()) show(weights[i] / set.spreads[i]);
  };
}
