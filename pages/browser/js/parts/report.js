// Tells the server the chosen face and k, for the few things that it makes from them.

import { onChange } from "../view.js";

const PAUSE = 200; // ms of rest, so that a slider on the move costs no reruns

/** @type {Part} */
export default function ({ send, signal }) {
  let timer;
  signal.addEventListener("abort", () => clearTimeout(timer));
  const report = onChange((index, k) => {
    clearTimeout(timer);
    timer = setTimeout(() => send("view", [index, k]), timer ? PAUSE : 0);
  });
  return ({ index, k }) => report(index, k);
}
