// Writes the reconstruction out in pictures: mean + w1 × eigenface 1 + ... + wk × eigenface k.

import { el, figure, number } from "../../browser/js/dom.js";
import { howToRead, Picture, signedKey } from "../../browser/js/paint.js";
import { eigenface } from "../../browser/js/rebuild.js";
import { onChange, redraw } from "../../browser/js/view.js";

const TERM_TEXT_WIDTH = 4.6; // rem, as in the style sheet

/** @type {Part} */
export default function ({ root, set, signal }) {
  const mean = figure(
    new Picture(set, set.say("Mean face")).levels(set.mean),
    set.say("mean face"),
  );
  const dots = el("span", { class: "ef-operator" }, "+ ⋯");
  const terms = Array.from({ length: Math.min(7, set.rank) }, () => term(set));
  const row = el("div", { class: "ef-terms" }, mean, ...terms.map((term) => term.element), dots);
  const key = el("p", { class: "ef-key" }, ...signedKey(set, set.eigenfaceLimit, howToRead()));
  root.append(row, key);
  root.dataset.caption = set.say("A face is the mean face plus weighted eigenfaces");

  let room = 2;
  const observer = new ResizeObserver(() => {
    const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
    const picture = Math.max(mean.offsetWidth, 3.9 * rem);
    const fits = (row.clientWidth - picture - 2 * rem) / (picture + TERM_TEXT_WIDTH * rem);
    room = Math.max(2, Math.min(Math.floor(fits), terms.length));
    redraw();
  });
  observer.observe(row);
  signal.addEventListener("abort", () => observer.disconnect());

  // The last place holds the newest term. Terms beyond k wait, faded.
  return ({ face, k }) => {
    terms.forEach((term, place) => {
      const i = place === room - 1 ? Math.max(place, k - 1) : place;
      term.element.hidden = place >= room;
      if (place < room) term.show(i, face.weights[i], i < k, i < set.codes.length);
    });
    dots.hidden = k <= room;
    terms.at(Math.min(room, terms.length) - 1).element.style.order = 1;
    for (const term of terms.slice(0, room - 1)) term.element.style.order = 0;
  };
}

function term(set) {
  const picture = new Picture(set, set.say("Eigenface"));
  const weight = el("span", { class: "ef-operator" });
  const name = el("span");
  const element = el("div", { class: "ef-term" }, weight, figure(picture.canvas, name));
  const paint = onChange((i, ready) => {
    name.textContent = picture.canvas.ariaLabel = set.say(`eigenface ${i + 1}`);
    picture.signed(ready ? eigenface(set, i) : set.mean.map(() => 0), set.eigenfaceLimit);
  });
  const show = (i, value, used, ready) => {
    paint(i, ready);
    weight.textContent = `${value < 0 ? "−" : "+"} ${number(Math.abs(value))} ×`;
    element.classList.toggle("ef-unused", !used);
  };
  return { element, show };
}
