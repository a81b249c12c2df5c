// The static site's host: pages, controls and the address bar, with no server behind them.

import { el } from "../../browser/js/dom.js";
import { download } from "../../browser/js/face-set.js";
import { onOwnPhoto, ownPhoto, restored } from "../../browser/js/photo/own.js";
import { mountParts, showFragment } from "./fragment.js";
import { nearest } from "./states.js";

const find = (selector) => /** @type {any} */ (document.querySelector(selector));
const site = JSON.parse(find("#site").textContent);
const [main, notice, picker, present] = ["main", "#notice", "[name=set]", ".st-key-present"].map(
  find,
);
const root = new URL(document.baseURI);
const NEEDS_THE_APP =
  "That setting needs the app: this site has results computed beforehand, and shows the nearest.";

const fetched = new Map();
const get = (address) =>
  fetched.get(address) ?? fetched.set(address, download(address, "json")).get(address);
const pathOf = ({ pathname }) =>
  pathname.slice(root.pathname.length).replace(/\/?(index\.html)?$/, "");

let link = /** @type {Record<string, string>} */ ({}); // by which the page was reached
let wanted = link; // with every choice since
let turn = 0;

function arrive() {
  const page = site.pages[pathOf(location)];
  link = Object.fromEntries(
    [...new URLSearchParams(location.search)].filter(([name]) => name[0] !== "_"),
  );
  const { set, ...rest } = link;
  wanted = { ...wanted, ...rest, _mirror: "0" };
  if (set && set !== usualSet()) wanted.set = set;
  document.title = `${page.title} · Eigenfaces`;
  for (const it of document.querySelectorAll("nav a"))
    it.ariaCurrent = it.textContent === page.title ? "page" : null;
  for (const sheet of document.querySelectorAll("link[data-page]")) sheet.remove();
  document.head.append(
    ...page.sheets.map((href) => el("link", { rel: "stylesheet", href, "data-page": "" })),
  );
  return show();
}

function usualSet() {
  const path = pathOf(location);
  return path === "your-face" || (path === "mix" && ownPhoto()) ? site.forPhotos : site.sets[0];
}

async function show(latest = null) {
  const [mine, path] = [++turn, pathOf(location)];
  delete main.dataset.ready;
  const { indexes } = site.pages[path];
  const asked = wanted.set ?? usualSet();
  const choices = { ...wanted, _photo: ownPhoto() ? "1" : "0" };
  const stateOf = async (set) => ({
    set,
    ...nearest(await get(indexes[set]), choices, latest, site.local),
  });
  let state = await stateOf(asked in indexes ? asked : site.sets[0]);
  if (state.missed.includes("task")) state = await stateOf(site.sets[0]);
  const html = await get(state.address);
  if (mine !== turn) return;

  const problems = {
    [NEEDS_THE_APP]: state.missed.length,
    "On this site, that view is computed for the first set only. Other sets need the app.":
      state.set !== asked && site.sets.includes(asked) && path !== "track",
    "The link’s set is not on this site, so another is shown.": !site.sets.includes(asked),
  };
  notice.textContent = Object.keys(problems)
    .filter((text) => problems[text])
    .join(" ");
  notice.hidden = !notice.textContent;
  if (!site.sets.includes(asked)) delete wanted.set;
  picker.value = site.sets.includes(asked) ? asked : state.set;

  const shown = {};
  const linked = { set: picker.value };
  for (const [name, [value, usual]] of Object.entries(state.kept)) {
    shown[name] =
      site.local.includes(name) && /^[1-9]\d*$/.test(wanted[name]) ? wanted[name] : value;
    if (state.missed.includes(name)) wanted[name] = value;
    if (shown[name] !== usual && name[0] !== "_") linked[name] = shown[name];
  }
  const presenting = wanted.present === "1";
  if (presenting) linked.present = "1";
  document.documentElement.classList.toggle("presenting", presenting);
  present.textContent = presenting ? "✕" : "Present";
  present.ariaLabel = presenting ? "Stop presenting" : null;
  mountParts(find(".st-key-parts-link"), {
    parts: ["link", "save-figure"],
    layout: "link",
    choices: linked,
    page: path,
  });
  await showFragment(main, html, { link, shown, site });
  picker.hidden = !main.querySelector(".st-key-credit");
  if (mine === turn) main.dataset.ready = "";
}

function change(changes) {
  for (const [name, value] of Object.entries(changes)) {
    if (value === null) delete wanted[name];
    else wanted[name] = value;
  }
  return show(Object.keys(changes)[0]);
}

const stopOf = (slider) => JSON.parse(slider.dataset.stops)[slider.value];
const isOurs = (target) => target.name && !target.closest(".ef, fieldset");

addEventListener("input", (/** @type {any} */ { target }) => {
  if (target.dataset.stops) target.previousSibling.textContent = stopOf(target)[1];
});
addEventListener("change", (/** @type {any} */ { target }) => {
  if (!isOurs(target)) return;
  const value = target.dataset.stops ? stopOf(target)[0] : target.value;
  change({ [target.name]: target.type === "checkbox" ? String(Number(target.checked)) : value });
});
addEventListener("click", (/** @type {any} */ event) => {
  const [button, anchor] = ["[data-changes]", "a[href]:not([download])"].map((it) =>
    event.target.closest(it),
  );
  if (button) change(JSON.parse(button.dataset.changes));
  const isPlain = !(event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey);
  if (!isPlain || !anchor?.href.startsWith(root.href) || !(pathOf(anchor) in site.pages)) return;
  event.preventDefault();
  history.pushState(null, "", anchor.href);
  scrollTo(0, 0);
  arrive();
});
onOwnPhoto(() => change({ _mirror: "0" }));
addEventListener(
  "keydown",
  ({ key }) => {
    const isClosing = document.querySelector("dialog[open], .ef details[open]");
    if (key === "Escape" && wanted.present && !isClosing) change({ present: null });
  },
  { capture: true },
);
present.onclick = () => change({ present: wanted.present === "1" ? null : "1" });
find("#invite").hidden = !find("dialog figure");
find("#invite").onclick = () => find("dialog").showModal();

performance.setResourceTimingBufferSize(2000);
await restored;
await arrive();

// Last, so that it takes nothing from the first picture. Browsers offer it over HTTPS only.
setTimeout(async () => {
  if (!navigator.serviceWorker) return;
  await navigator.serviceWorker.register("offline.js");
  const { active } = await navigator.serviceWorker.ready;
  const tell = (list) =>
    active.postMessage(
      list
        .getEntries()
        .map(({ name }) => name)
        .filter((name) => name.startsWith(root.href)),
    );
  new PerformanceObserver(tell).observe({ type: "resource", buffered: true });
}, 1500);
