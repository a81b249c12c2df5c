// Starts and stops the parts that a page asks for. `mounting.py` is the other half.

import { stopWaiting, waitVisibly } from "./delays.js";
import { el } from "./dom.js";
import { loadSet } from "./face-set.js";
import { letChartsScroll } from "./internals.js";
import { download, imported } from "./network.js";
import { useScale } from "./paint.js";
import { watch } from "./view.js";
import { beginWaiting } from "./waiting.js";

const coloured = download(new URL("../scale.json", import.meta.url), "json").then(useScale);
const styled = new Promise((done) => {
  // A page that is one file has the style sheet in it.
  const packed = /** @type {HTMLTemplateElement} */ (document.querySelector("#part-styles"));
  if (packed) return done(document.head.append(packed.content));
  const href = new URL("../style.css", import.meta.url);
  document.head.append(el("link", { rel: "stylesheet", href, onload: done, onerror: done }));
});

letChartsScroll();

/** Imports a part. "slider" is in `parts/`, and "FOLDER/NAME" is `pages/FOLDER/js/NAME.js`. */
export function importScript(name) {
  const path = name.includes("/") ? `../../${name.replace("/", "/js/")}.js` : `./parts/${name}.js`;
  return imported(new URL(path, import.meta.url));
}

const running = new WeakMap();

export function mount(component) {
  const parent = component.parentElement;
  const data = component.data[0];
  // Streamlit calls again on reruns and theme changes. A slider that is held must survive that.
  const identity = JSON.stringify(data);
  let instance = running.get(parent);
  if (instance?.identity !== identity) {
    instance?.controller.abort();
    instance = { identity, controller: new AbortController() };
    running.set(parent, instance);
    instance.endWaiting = beginWaiting();
    instance.controller.signal.addEventListener("abort", instance.endWaiting);
    const { endWaiting } = instance;
    start(parent, data, instance).catch((error) => {
      endWaiting();
      console.error(error);
      const text = "This picture could not be loaded. Reload the page to try again.";
      parent.replaceChildren(el("p", { role: "alert" }, text));
    });
  }
  instance.component = component;
  // Streamlit also cleans up after calls that a later one has overtaken.
  return () => {
    if (instance.component !== component) return;
    instance.controller.abort();
    if (running.get(parent) === instance) running.delete(parent);
  };
}

async function start(parent, options, instance) {
  const { signal } = instance.controller;
  const needed = Promise.all([
    Promise.all(options.parts.map(importScript)),
    options.set && loadSet(options.set),
    styled,
    coloured,
  ]);
  const [modules, set] = await waitVisibly(parent, "the pictures", needed);
  if (signal.aborted) return;

  const frame = el("div", { class: `ef ef-layout-${options.layout}`, "aria-busy": "true" });
  if (options.layout) frame.classList.add("ef-blank");
  if (set) frame.style.setProperty("--aspect", set.width / set.height);
  parent.replaceChildren(frame);

  const send = (name, value) => instance.component.setStateValue(name, value);
  const sendOnce = (name, value) => instance.component.setTriggerValue(name, value);
  const begun = modules.map(async (module, index) => {
    const name = options.parts[index].split("/").at(-1);
    const root = frame.appendChild(el("div", { class: `ef-${name}` }));
    const draw = await module.default({ root, set, options, signal, send, sendOnce });
    if (draw && !signal.aborted) watch(draw, set, signal);
  });
  signal.addEventListener("abort", () => stopWaiting(instance));
  await waitVisibly(instance, "the pictures", Promise.all(begun));
  frame.removeAttribute("aria-busy");
  // Only its first face gives the frame its height.
  watch(() => frame.classList.remove("ef-blank"), set, signal);
  watch(({ face }) => (face || !set) && instance.endWaiting(), null, signal);
}
