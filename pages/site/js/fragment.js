// Puts a state's HTML on the page. Parts and charts that were there already go on running.

import { el } from "../../browser/js/dom.js";
import { mount } from "../../browser/js/host.js";
import { withLink } from "./states.js";

const running = new Map(); // by key: { element, stop }

export const mountParts = (parentElement, data) =>
  mount({ parentElement, data: [data], setStateValue() {} }); // there is no server to tell

/** `link` is the one by which the page was reached, and `shown` the choices as they are now. */
export async function showFragment(main, html, { link, shown, site }) {
  const next = el("template");
  next.innerHTML = html;
  const focused = /** @type {any} */ (document.activeElement);
  const open = [...main.querySelectorAll("[data-fold][open]")].map(({ dataset }) => dataset.fold);
  for (const fold of next.content.querySelectorAll("[data-fold]"))
    fold.open ||= open.includes(fold.dataset.fold);
  for (const list of next.content.querySelectorAll("select[data-count]")) {
    list.append(...Array.from({ length: list.dataset.count }, (_, i) => new Option(String(i + 1))));
    list.value = shown[list.name];
  }
  const wanted = new Map(
    [...next.content.querySelectorAll("[data-key]")].map((it) => [it.dataset.key, it]),
  );
  for (const [key, { element, stop }] of running) {
    if (wanted.has(key)) {
      Object.assign(element.dataset, wanted.get(key).dataset);
      element.style.cssText = wanted.get(key).style.cssText;
      wanted.get(key).replaceWith(element);
      wanted.set(key, element);
    } else {
      stop();
      running.delete(key);
    }
  }
  main.replaceChildren(next.content);
  const same = (it) =>
    it === focused ||
    (focused.name ? it.name === focused.name : it.textContent === focused.textContent);
  [...main.querySelectorAll("input, select, button")].find(same)?.focus({ preventScroll: true });

  const started = [...wanted].map(async ([key, element]) => {
    const entry = running.get(key) ?? { element, stop() {} };
    running.set(key, entry);
    if (element.dataset.plot) {
      const { showChart } = await import("./charts.js");
      entry.stop();
      entry.stop = showChart(element, shown, site);
    } else {
      const data = withLink(JSON.parse(element.dataset.parts), link);
      entry.stop = mountParts(element, data);
    }
  });
  await Promise.all(started);
}
