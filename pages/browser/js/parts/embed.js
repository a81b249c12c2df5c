// Offers the HTML that puts this view into a course page or a slide, and adapts the view to such a
// frame.

import { button, dropDown, el } from "../dom.js";
import { addressNow, copy } from "./link.js";

const HINT = "Paste this into a course page or a slide. It shows what is on screen, alone.";
const NOT_SECURE = " This address is not HTTPS, so a page on HTTPS cannot embed it.";

/** @type {Part<{ canBeBare: boolean, choices: Record<string, string> }>} */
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

  const line = el("textarea", { readonly: "", rows: 5, "aria-label": "HTML to embed this view" });
  const copier = button("Copy the line", () => {
    copier.textContent = copy(line.value, copier) ? "Copied" : "Copy it from above";
  });
  const hint = HINT + (location.protocol === "https:" ? "" : NOT_SECURE);
  // On a narrow screen this button is at the foot of the page, far from the step that was meant.
  const steps = el("select", { class: "ef-field", "aria-label": "Step to embed" });
  const menu = dropDown("Embed", signal, el("small", {}, hint), steps, line, copier);
  const write = (url) => {
    line.value = frameOf(url);
    copier.textContent = "Copy the line";
  };
  menu.firstChild.onclick = () => {
    const url = new URL(addressNow());
    steps.replaceChildren(...stepsOnPage(url.searchParams.get("step")));
    steps.hidden = steps.length < 2;
    write(url);
  };
  steps.onchange = () => {
    const url = new URL(addressNow());
    url.searchParams.set("step", steps.value);
    write(url);
  };
  root.append(menu);
}

function stepsOnPage(current) {
  return [...document.querySelectorAll("[class*=st-key-step-]")].map((box) => {
    const key = box.className.match(/st-key-step-(\S+)/)[1];
    return new Option(box.querySelector("h3").textContent, key, false, key === current);
  });
}

function frameOf(url) {
  url.searchParams.delete("present");
  url.searchParams.set("bare", "1");
  const size = { width: 900, height: 500, style: "max-width: 100%; border: 0" };
  // Without the last one, Quarto's `embed-resources` would copy the page into the document.
  const attributes = { src: url, title: document.title, ...size, "data-external": 1 };
  return el("iframe", attributes).outerHTML;
}
