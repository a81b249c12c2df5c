// Runs the static site: pages, controls and the address bar, with no server behind them.

import { waitVisibly } from "../../browser/js/delays.js";
import { download } from "../../browser/js/network.js";
import { onOwnPhoto, ownPhoto, restored } from "../../browser/js/photo/own.js";
import { beginWaiting } from "../../browser/js/waiting.js";
import { mountParts, parsed, showFragment, stopParts } from "./fragment.js";
import { nearest } from "./states.js";
import { storeForOffline } from "./storing.js";

const find = (selector) => /** @type {any} */ (document.querySelector(selector));
const site = JSON.parse(find("#site").textContent);
const main = find("main");
const notice = find("#notice");
const picker = find("[name=set]");
const present = find(".st-key-present");
const pageStyles = document.createElement("style");
const root = new URL(document.baseURI);
const NEEDS_THE_APP =
  "That setting needs the app. This site has only stored results, so it shows the nearest one.";
const NOT_FOR_THIS_SET =
  "On this site, that view is not computed for the chosen set. It needs the app.";
const NO_SUCH_SET = "The link’s set is not on this site, so another is shown.";

const fetched = new Map();
const get = (address) =>
  fetched.get(address) ?? fetched.set(address, download(address, "json")).get(address);
const pathOf = ({ pathname }) =>
  site.isOneFile ? "" : pathname.slice(root.pathname.length).replace(/\/?(index\.html)?$/, "");

let link = /** @type {Record<string, string>} */ ({}); // by which the page was reached
let wanted = link; // with every choice since
let showsLink = false; // until a photo is given: one that was there before changes no link's set
let turn = 0;
let shownPath = null;

function arrive() {
  const page = site.pages[pathOf(location)];
  link = Object.fromEntries(
    [...new URLSearchParams(location.search)].filter(([name]) => name[0] !== "_"),
  );
  showsLink = Object.keys(link).length > 0;
  const { set, ...rest } = link;
  wanted = { ...wanted, ...rest, _mirror: "0" };
  if (set && set !== usualSet()) wanted.set = set;
  document.title = `${page.title} · Eigenfaces`;
  find("h1").textContent = page.title;
  find("h1").dataset.page = pathOf(location);
  document.documentElement.classList.toggle("bare", page.canBeBare && wanted.bare === "1");
  for (const it of document.querySelectorAll("nav a"))
    it.ariaCurrent = it.textContent === page.title ? "page" : null;
  return show();
}

function usualSet() {
  const { opensAligned } = site.pages[pathOf(location)];
  const followsPhoto = opensAligned === "with a photo" && ownPhoto() && !showsLink;
  const isForPhotos = opensAligned === "always" || followsPhoto;
  return isForPhotos ? site.forPhotos : site.sets[0];
}

/**
 * Returns the state that comes nearest to what is wanted, of the set `asked` if the page has it.
 */
async function stateFor(page, asked, latest) {
  const choices = { ...wanted, _photo: ownPhoto() ? "1" : "0" };
  const of = async (set) => ({
    set,
    ...nearest(page, await get(page.indexes[set]), choices, latest),
  });
  const state = await of([asked, usualSet(), site.sets[0]].find((set) => set in page.indexes));
  const needsFirstSet = (name) => page.firstSetOnly.includes(wanted[name] ?? state.made[name][1]);
  return state.missed.some(needsFirstSet) ? of(site.sets[0]) : state;
}

/** Returns the choices as they will be on screen, and stops wanting those that no state has. */
function applyChoices(state) {
  const shown = Object.fromEntries(Object.entries(state.made).map(([name, [it]]) => [name, it]));
  for (const name of state.missed) wanted[name] = shown[name];
  return shown;
}

function showNotices(state, asked, showsASet) {
  const notices = [];
  if (state.missed.length) notices.push(NEEDS_THE_APP);
  if (!site.sets.includes(asked)) notices.push(NO_SUCH_SET);
  else if (state.set !== asked && showsASet) notices.push(NOT_FOR_THIS_SET);
  notice.textContent = notices.join(" ");
  notice.hidden = !notices.length;
}

function showPresenting(isOn) {
  document.documentElement.classList.toggle("presenting", isOn);
  present.textContent = isOn ? "✕" : "Present";
  present.ariaLabel = isOn ? "Stop presenting" : null;
}

function writeLink(path, state, shown) {
  const choices = { set: picker.value };
  for (const [name, [, usual]] of Object.entries(state.made)) {
    if (shown[name] !== usual && name[0] !== "_") choices[name] = shown[name];
  }
  if (wanted.present === "1") choices.present = "1";
  const { steps, canBeBare } = site.pages[path];
  // One file has no address that would open for anybody else.
  const parts = [...(site.isOneFile ? [] : ["link", "embed"]), "save-figure", "chart-words"];
  const options = { parts, layout: "link", choices, steps, canBeBare, page: path };
  mountParts(find(".st-key-parts-link"), options);
}

async function show(latest = null) {
  const mine = ++turn;
  const path = pathOf(location);
  const page = site.pages[path];
  delete main.dataset.ready;
  const asked = wanted.set ?? usualSet();
  const fetchState = async () => {
    const styles = get(page.styles);
    const state = await stateFor(page, asked, latest);
    return { state, fragment: parsed(await get(state.address)), styles: await styles };
  };
  const clearLastPage = () => {
    if (path === shownPath) return;
    stopParts();
    main.replaceChildren();
    shownPath = null;
  };
  const what = path === shownPath ? "that setting" : page.title;
  const endWaiting = beginWaiting();
  const { state, fragment, styles } = await waitVisibly(main, what, fetchState(), clearLastPage);
  endWaiting();
  if (mine !== turn) return;

  if (path !== shownPath) {
    pageStyles.textContent = styles;
    document.head.append(pageStyles); // last, so that it outweighs the parts' common styles
  }
  const showsASet = Boolean(fragment.content.querySelector(".st-key-credit"));
  showNotices(state, asked, showsASet);
  if (!site.sets.includes(asked)) delete wanted.set;
  picker.value = site.sets.includes(asked) ? asked : state.set;
  picker.hidden = !showsASet;
  const shown = applyChoices(state);
  showPresenting(wanted.present === "1");
  writeLink(path, state, shown);
  showFragment(main, fragment, { link, shown, site });
  shownPath = path;
  main.dataset.ready = "";
  // One lab alone needs little of it, and one file has it all.
  if (shown.bare !== "1" && !site.isOneFile) storeForOffline(page.needs[state.set]);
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
  if (button) {
    const changes = JSON.parse(button.dataset.changes);
    // A reset also undoes what was dragged within a part.
    if (Object.values(changes).every((value) => value === null)) stopParts();
    change(changes);
  }
  const isPlain = !(event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey);
  if (!isPlain || !anchor?.href.startsWith(root.href) || !(pathOf(anchor) in site.pages)) return;
  event.preventDefault();
  history.pushState(null, "", anchor.href);
  scrollTo(0, 0);
  arrive();
});
onOwnPhoto(() => {
  showsLink = false;
  change({ _mirror: "0" });
});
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

await restored;
await arrive();
