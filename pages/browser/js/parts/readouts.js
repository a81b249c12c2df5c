// Shows the variance that is kept, and the reconstruction error of the chosen face.

import { el, percent, setText } from "../dom.js";

/** @type {Part} */
export default function ({ root, set }) {
  const [kept, error] = [el("b", { class: "ef-kept" }), el("b", { class: "ef-error" })];
  const unit = el("small", {}, set.say(" grey levels"));
  const explained = "The root mean square of the residual, in grey levels from 0 to 255";
  root.append(
    el("p", {}, el("span", {}, "Variance kept"), kept),
    el(
      "p",
      { title: set.say(explained) },
      el("span", {}, set.say("This face’s error")),
      el("span", { class: "ef-amount" }, error, unit),
    ),
  );
  return ({ face, k }) => {
    setText(unit, face.channels ? " levels" : set.say(" grey levels"));
    setText(kept, percent(set.kept[k]));
    setText(error, face.errors[k]?.toFixed(1) ?? "…");
  };
}
