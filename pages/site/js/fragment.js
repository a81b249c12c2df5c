// Puts a state's HTML on the page. Parts and charts that were there already go on running.

import { el } from "../../browser/js/dom.js";
import { mount } from "../../browser/js/mounting.js";
import { showChart } from "./charts.js";
import { withLink } from "./linked.js";

const running = new Map(); // by key: { element, stop }

export const mountParts = (parentElement, data) =>
  mount({ parentElement, data: [data], setStateValue() {} }); // there is no server to tell

/** Parses a state's HTML into elements that are not yet on the page. */
export function parsed(html) {
  const template = el("template");
  template.innerHTML = html;
  return template;
}

/** Stops every part, so that the next fragment starts its parts afresh. */
export function stopParts() {
  for (const { stop } of running.values()) stop();
  running.clear();
}

/** Shows a state. `link` is how the page was reached, and `shown` holds the present choices. */
export function showFragment(main, next, { link, shown, site }) {
  const focused = /** @type {any} */ (document.activeElement);
  const open = [...main.querySelectorAll("[data-fold][open]")].map(({ dataset }) => dataset.fold);
  for (const fold of next.content.querySelectorAll("[data-fold]"))
    fold.open ||= open.includes(fold.dataset.fold);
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

  for (const [key, element] of wanted) {
    const entry = running.get(key) ?? { element, stop() {} };
    running.set(key, entry);
    if (element.dataset.plot) {
      entry.stop();
      entry.stop = showChart(element, site);
    } else {
      const data = withLink(JSON.parse(element.dataset.parts), { ...link, ...shown });
      entry.stop = mountParts(element, data);
    }
  }
}
