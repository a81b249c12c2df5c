// Checks the answers to an exercise. A wrong one gets a hint.

import { expected } from "./answer.js";
import { answerField } from "./answer-field.js";

/** @type {Part<{ answers: string[][] }>} */
export default function ({ root, options }) {
  for (const [label, written, hint] of options.answers) {
    root.append(answerField(label, label, expected(written), () => [`Not yet. ${hint}`]));
  }
}
