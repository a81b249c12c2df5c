// Keeps the classes that `server/js/arriving.js` gave the page. It is the last part of each run.

import { isStillLoading, mendMenu } from "../internals.js";
import { afterEachChange } from "../page-changes.js";
import { view } from "../view.js";

const PATIENCE = 8000; // ms, after which the rest is shown even if one picture has not come

/** @type {Part<{ choices: Record<string, string> }>} */
export default function ({ options, signal }) {
  afterEachChange(mendMenu, signal);
  const { classList } = document.documentElement;
  classList.toggle("presenting", options.choices.present === "1");
  classList.toggle("bare", options.choices.bare === "1");
  const began = performance.now();
  (function look() {
    // A face from outside the set may never come: a camera can be refused.
    const isIncomplete = isStillLoading() || (view.set && !view.face && !view.outside);
    if (isIncomplete && performance.now() - began < PATIENCE) setTimeout(look, 50);
    else classList.remove("arriving");
  })();
}
