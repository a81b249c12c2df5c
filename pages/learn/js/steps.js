// Opens a chapter at the link's step, keeps the step that is being read in the link, and prints.

import { scroller } from "../../browser/js/internals.js";
import { keepInLink, redraw } from "../../browser/js/view.js";

const READING_LINE = 0.4; // of the window's height
const SETTLING = 15_000; // ms for which labs above the step may still grow
const TAKING_OVER = ["wheel", "touchstart", "keydown", "pointerdown"];
let isFirst = true;

/** @type {Part<{ step: string, chapter: string }>} */
export default function ({ options: { step, chapter }, signal }) {
  const boxOf = (key) => document.querySelector(`.st-key-step-${key}, .st-key-end-${key}`);
  let current = (isFirst && step) || null;
  isFirst = false;
  keepInLink(() => ({ step: current }), signal);

  let holding = null;
  const letGo = () => {
    clearInterval(holding);
    holding = null;
  };
  if (current) {
    const hold = () => boxOf(step)?.scrollIntoView();
    holding = setInterval(hold, 100);
    hold();
    setTimeout(letGo, SETTLING);
    for (const name of TAKING_OVER) addEventListener(name, letGo, { signal, capture: true });
    signal.addEventListener("abort", letGo);
  }

  const boxes = () => [...document.querySelectorAll("[class*=st-key-step-]")];
  let touched = null; // the step that the reader last worked in. It counts while it is in view.
  function follow() {
    if (holding) return;
    const { scrollTop, scrollHeight, clientHeight } = scroller();
    // The last steps can never be scrolled up to the line, so it comes down to meet them.
    const toGo = scrollHeight - clientHeight - scrollTop;
    const line = Math.max(READING_LINE * innerHeight, innerHeight - toGo);
    const isBegun = (box) => box.getBoundingClientRect().top < line;
    const { top, bottom } = touched?.getBoundingClientRect() ?? {};
    if (!(top < innerHeight && bottom > 0)) touched = null;
    const box = touched ?? (scrollTop ? boxes().findLast(isBegun) : null);
    const key = box && box !== boxes()[0] ? box.className.match(/st-key-step-(\S+)/)[1] : null;
    if (key === current) return;
    current = key;
    redraw();
  }
  function touch({ target }) {
    touched = boxes().find((box) => box.contains(target)) ?? touched;
    if (touched) follow();
  }
  document.addEventListener("scroll", follow, { signal, capture: true, passive: true });
  document.addEventListener("pointerdown", touch, { signal });
  document.addEventListener("focusin", touch, { signal });

  // A handout has its proofs, but not the exercises' answers.
  if (chapter === "exercises") return;
  const unfold = () => {
    const folded = [
      ...document.querySelectorAll("[class*=st-key-step-] details:not([open], .ef *)"),
    ];
    for (const each of folded) each.toggleAttribute("open", true);
    const fold = () => folded.map((each) => each.toggleAttribute("open", false));
    addEventListener("afterprint", fold, { once: true });
  };
  addEventListener("beforeprint", unfold, { signal });
}
