// Keeps the address bar equal to what is on screen, and offers to copy it.

import { button, el } from "../dom.js";
import { isStillLoading } from "../internals.js";

const PAUSE = 150; // ms; Safari refuses more than 100 changes of address in ten seconds
let written = null; // the page and step of the last address
let leaving = false;
let write = () => {};

/** Returns the address of the present view, without waiting for the address bar to follow. */
export function addressNow() {
  write();
  return location.href;
}

/**
 * Copies text in the old way, because the clipboard API needs HTTPS and classrooms seldom have it.
 */
export function copy(text, pressed) {
  const field = el("input", { value: text, readonly: "" });
  pressed.after(field);
  field.select();
  const isCopied = document.execCommand("copy");
  field.remove();
  pressed.focus();
  return isCopied;
}

/** Opens the address as a link, which restores the view on the server and in every part alike. */
export function reopen() {
  leaving = true;
  location.reload();
}

addEventListener(
  "popstate",
  (event) => {
    if (location.hash) return;
    event.stopImmediatePropagation();
    reopen();
  },
  { capture: true },
);

/**
 * Tells whether this page is on screen. After a click on another page, Streamlit removes the parts
 * at once, but the address changes only when the server answers. A link that was written in between
 * would lack the parts' values, and Back would lead to it.
 */
function isOnScreen(page) {
  return document.querySelector("h1")?.dataset.page === page;
}

/**
 * @typedef {object} Options
 * @property {Record<string, string>} choices
 * @property {string} page
 * @property {string[]} [privateNames]
 * @property {string | null} steps
 */

/** @type {Part<Options>} */
export default function ({ root, options, signal }) {
  let timer = null;
  write = () => {};
  signal.addEventListener("abort", () => clearTimeout(timer));
  const copier = button("Copy link", () => {
    copier.textContent = copy(addressNow(), copier) ? "Copied" : "Copy the address";
    setTimeout(() => (copier.textContent = "Copy link"), 2000);
  });
  copier.title = "The address holds this view, but none of your uploads.";
  copier.ariaLive = "polite";
  root.append(copier);

  /** Writes the link once every part has started, and so can say which values are its own. */
  function writeWhenLoaded() {
    timer = isStillLoading() ? setTimeout(writeWhenLoaded, PAUSE) : null;
    if (!timer) write();
  }

  return ({ set, index, k, outside, linked }) => {
    if (!set && options.choices.set) return;
    write = () => {
      if (leaving || !isOnScreen(options.page)) return;
      const page = location.pathname;
      const { set: name, ...rest } = options.choices;
      const query = new URLSearchParams(
        name ? { set: name, face: `${index}`, k: `${k}`, ...rest } : rest,
      );
      if (outside) query.delete("face");
      for (const [key, value] of [...linked].flatMap((get) => Object.entries(get()))) {
        if (value !== null && !options.privateNames?.includes(key)) query.set(key, value);
      }
      const step = rest[options.steps]; // each gets its own place in the history
      const moved = written?.page === page && written.step !== step && location.search;
      if (location.search !== `?${query}`)
        history[moved ? "pushState" : "replaceState"](history.state, "", `${page}?${query}`);
      written = { page, step };
    };
    // Not put off by later changes, because a mirror changes all the time.
    timer ??= setTimeout(writeWhenLoaded, PAUSE);
  };
}
