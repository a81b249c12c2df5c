// Runs Explore's main parts until the page has its own. Both show the same face and k.

import { el } from "../../browser/js/dom.js";
import { mount } from "../../browser/js/host.js";

const sheet = /** @type {HTMLElement} */ (document.querySelector("#ef-opening"));
const stage = el("div", { class: "ef-opening" });
const isLate = Boolean(document.querySelector(".ef")); // the page's own parts came first
const stops = (isLate ? [] : JSON.parse(sheet.dataset.parts)).map((options) =>
  mount({ parentElement: stage.appendChild(el("div")), data: [options] }),
);
document.documentElement.append(stage);

const waiting = new AbortController();
const { signal } = waiting;
let [isHeld, isReplaced] = [false, isLate];

function leave() {
  if (isHeld || !isReplaced) return;
  waiting.abort();
  for (const stop of stops) stop();
  stage.remove();
  sheet.remove();
}

// A slider is not taken from under a hand.
stage.onpointerdown = () => (isHeld = true);
for (const name of ["pointerup", "pointercancel"]) {
  const release = () => {
    isHeld = false;
    setTimeout(leave);
  };
  addEventListener(name, release, { signal });
}
const arrived = (/** @type {any} */ { target }) => {
  // The link is the last part of every page.
  isReplaced ||= !stage.contains(target) && target.matches(".ef-layout-main, .ef-layout-link");
  leave();
};
addEventListener("ef-placed", arrived, { signal });
leave();
