// Shows a glossary term's definition on the spot, and starts a new chapter at its top.

import { el } from "../../browser/js/dom.js";
import { app, scroller } from "../../browser/js/internals.js";

/** @type {Part} */
export default function ({ signal }) {
  scroller().scrollTo(0, 0);
  if (!("popover" in document.body)) return; // the link then opens the glossary
  const card = el("div", { popover: "auto", class: "ef-definition", role: "note" });
  app().append(card);
  signal.addEventListener("abort", () => card.remove());

  let term = null;
  function place() {
    if (!term || !card.matches(":popover-open")) return;
    const { left, top, bottom } = term.getBoundingClientRect();
    const fitsBelow = bottom + card.offsetHeight + 12 < innerHeight;
    card.style.left = `${Math.max(8, Math.min(left, innerWidth - card.offsetWidth - 8))}px`;
    card.style.top = `${fitsBelow ? bottom + 6 : top - card.offsetHeight - 6}px`;
  }
  function open(event) {
    const link = event.target.closest("a[href*='chapter=glossary'][title]");
    if (!link || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    term = link;
    card.textContent = link.title;
    card.showPopover();
    place();
  }
  document.addEventListener("click", open, { signal });
  // It follows its term. Closing it would be wrong: the page also scrolls by itself, as it settles.
  document.addEventListener("scroll", place, { signal, capture: true });
}
