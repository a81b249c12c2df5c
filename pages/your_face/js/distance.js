// The error that no eigenface removes.

import { el, setText } from "../../browser/js/dom.js";

/** @type {Part} */
export default function ({ root, set }) {
  const text = root.appendChild(el("small"));
  return ({ face }) => {
    const left = `With all ${set.rank} eigenfaces this one is ${face.errors.at(-1).toFixed(1)} grey levels off`;
    setText(
      text,
      set.say(
        `A face from the set ends at zero error. ${left}: that is its distance from face space.`,
      ),
    );
  };
}
