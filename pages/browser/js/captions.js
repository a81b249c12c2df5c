// Writes the caption on a picture that is saved or shared.

import { el } from "./dom.js";

export const FONT = "Helvetica, Arial, 'Liberation Sans', sans-serif";

const CREDITS = "[class*=st-key-credit] p:last-child";
const STEP = "[class*=st-key-step-]";

/** Returns the credit for a figure's images. A step of the lesson can differ from its page. */
export function credit(figure) {
  const all = [...document.querySelectorAll(CREDITS)];
  const within = (step) => all.filter((line) => line.closest(STEP) === step);
  const lines = [within(figure.closest(STEP)), within(null), all].find((some) => some.length);
  return lines?.map((line) => line.textContent).join(" ") ?? "";
}

/** Splits text into lines that are at most `width` wide in this font. */
export function wrapped(text, font, width) {
  const context = el("canvas").getContext("2d");
  const lines = [];
  context.font = font;
  for (const word of text.match(/[^ \n]+/g) ?? []) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length && context.measureText(longer).width <= width) lines.splice(-1, 1, longer);
    else lines.push(word);
  }
  return lines;
}
