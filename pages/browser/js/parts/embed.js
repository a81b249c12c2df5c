// The line that puts what is on screen into a course page or a slide, and life in such a frame.

import { button, dropDown, el } from "../dom.js";
import { addressNow, copy } from "./link.js";

const HINT = "Paste this into a course page or a slide. It shows what is on screen, alone.";
const NOT_SECURE = " A page on HTTPS can frame only an HTTPS address, which this is not.";

/** @type {Part} */
export default function ({ root, options, signal }) {
  if (!options.canBeBare) return;
  if (options.choices.bare === "1") {
    // Keys go to a frame for as long as it has the focus. Escape gives them back to the slides.
    const leave = ({ key }) => {
      if (key !== "Escape" || parent === window || document.querySelector(".ef [open]")) return;
      /** @type {HTMLElement} */ (document.activeElement).blur();
      parent.focus();
    };
    addEventListener("keydown", leave, { signal, capture: true });
    return;
  }

  const line = el("textarea", { readonly: "", rows: 5, "aria-label": "The line for a frame" });
  const copier = button("Copy the line", () => {
    copier.textContent = copy(line.value, copier) ? "Copied" : "Copy it from above";
  });
  const hint = HINT + (location.protocol === "https:" ? "" : NOT_SECURE);
  const menu = dropDown("Embed", signal, el("small", {}, hint), line, copier);
  menu.firstChild.onclick = () => {
    line.value = frameOf(addressNow());
    copier.textContent = "Copy the line";
  };
  root.append(menu);
}

function frameOf(address) {
  const url = new URL(address);
  url.searchParams.delete("present");
  url.searchParams.set("bare", "1");
  const size = { width: 900, height: 500, style: "max-width: 100%; border: 0" };
  return el("iframe", { src: url, title: document.title, ...size }).outerHTML;
}
