// Tells the server which face is chosen, for the few things that the server draws from it.

import { onChange } from "../view.js";

export default function ({ send }) {
  const report = onChange((index) => send("face", index));
  return ({ index }) => report(index);
}
