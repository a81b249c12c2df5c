// Makes a field for one number, with a place for the reply to it.

import { el } from "../../browser/js/dom.js";
import { recall, remember } from "../../browser/js/tab-storage.js";
import { verdictOn } from "./answer.js";

const TOLD = {
  unread: "That is not a number. Write one such as 0.5, 0,5, 1/2, 1/√2 or 50 %.",
  right: "Right.",
  rounded: "It looks right so far. Give four digits.",
  percent: "If that is a percentage, add the % sign.",
};
const STORED_AS = "eigenfaces-answers";
// By key. An answer outlives a visit to another chapter, and in this tab a reload.
const typedSoFar = new Map(recall(STORED_AS));

/**
 * Makes a field for an answer. `right` is { values, tolerance }, and `whyNot(typed)` gives the hint
 * for a wrong answer.
 */
export function answerField(key, label, right, whyNot) {
  const input = el("input", { class: "ef-field", autocomplete: "off", maxlength: 40 });
  const told = el("div", { class: "ef-told", role: "status" });
  function check() {
    let verdict = input.value.trim() && verdictOn(input.value, right);
    // A score of 1 may be 0.97 rounded, but it is more likely the mistake that gives exactly 1.
    if (verdict === "rounded" && right.isKnownMistake?.(input.value)) verdict = "wrong";
    told.dataset.verdict = verdict;
    told.replaceChildren(...(verdict === "wrong" ? whyNot(input.value) : [TOLD[verdict] ?? ""]));
  }
  input.oninput = () => {
    told.replaceChildren();
    remember(STORED_AS, [...typedSoFar.set(key, input.value)]);
  };
  const onsubmit = (event) => {
    event.preventDefault();
    check();
  };
  input.value = typedSoFar.get(key) ?? "";
  check();
  return el(
    "form",
    { class: "ef-answer", onsubmit },
    el("label", {}, el("span", {}, label), input),
    el("button", { class: "ef-button", "aria-label": `Check: ${label}` }, "Check"),
    told,
  );
}
