// Checks whether a number from the student's own program is right, or comes from a known mistake.

import { el } from "../../browser/js/dom.js";
import { matches } from "./answer.js";
import { answerField } from "./answer-field.js";
import { formula } from "./formula.js";

const TOLERANCE = 6e-4; // what rounding to four digits may cost

/**
 * @typedef {object} Options
 * @property {number} right
 * @property {{ title: string, cause: string, values: number[] }[]} wrong
 * @property {string} formula
 */

/** @type {Part<Options>} */
export default function ({ root, options: { right, wrong, formula: template } }) {
  const causesOf = (typed) =>
    wrong.filter(({ values }) => values.some((it) => matches(typed, it, TOLERANCE)));
  function whyNot(typed) {
    const causes = causesOf(typed);
    if (!causes.length)
      return ["That is not right. It does not match any known mistake to four digits."];
    const items = causes.map(({ title, cause }) => el("li", {}, el("b", {}, `${title}. `), cause));
    const lead = causes.length > 1 ? "Each of these gives it:" : "This mistake gives it:";
    return [`That is not right. ${lead}`, el("ul", {}, ...items)];
  }
  formula(root, template);
  const isKnownMistake = (typed) => causesOf(typed).length > 0;
  const answer = { values: [right], tolerance: TOLERANCE, isKnownMistake };
  root.append(answerField(template, "Your number, to four digits", answer, whyNot));
}
