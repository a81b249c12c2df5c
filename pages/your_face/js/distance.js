// Shows the part of the reconstruction error that no eigenface removes.

import { el, setText } from "../../browser/js/dom.js";

/** @type {Part} */
export default function ({ root, set }) {
  const text = root.appendChild(el("small"));
  return ({ face }) => {
    const left = face.errors.at(-1);
    const unit = face.channels ? "levels" : "grey levels";
    const own =
      left === null
        ? "Drag k to the end to see how far this one stays from face space."
        : `With all eigenfaces, this one still has an error of ${left.toFixed(1)} ${unit}. ` +
          "That is its distance from face space.";
    setText(text, set.say(`For a face from the training set, the error falls to zero. ${own}`));
  };
}
