// Fetching files over a line that may fail, and telling the visitor what they are waiting for.

import { button, el } from "./dom.js";
import { recall, remember } from "./tab-storage.js";

const LATE = 600; // ms, after which what is on screen must not pass for what was asked for
const LONGEST_PAUSE = 5000; // ms between tries
const RELOADED_KEY = "eigenfaces-reloaded";
const RELOAD_AGAIN_AFTER = 60_000; // ms
const GONE = "A file that this page needs is no longer there.";

/** The site was replaced, or the app has forgotten a set. Only loading the page again helps. */
export class GoneError extends Error {}

/** The app will not make the file, and says why. Asking again at once would not help. */
class RefusedError extends GoneError {}

const failing = new Set(); // addresses that are being tried again
const waits = new Map(); // by place: { what, isLate }
let whyStranded = ""; // if only the visitor can get the page going again
let banner = null;

/** Keeps trying, ever more slowly: the wifi may come back, and so may the server. */
export async function download(url, read, options = {}) {
  try {
    for (let pause = 250; ; pause = Math.min(2 * pause, LONGEST_PAUSE)) {
      const content = await tryOnce(url, read, options);
      if (content !== undefined) return content;
      failing.add(url);
      showBanner();
      await untilOnlineOr(pause);
    }
  } finally {
    if (failing.delete(url)) showBanner();
  }
}

/** Undefined if it is worth another try. */
async function tryOnce(url, read, options) {
  const response = await fetch(url, options).catch(() => null);
  if (response?.status === 404) throw new GoneError(String(url));
  if (response?.status === 422) throw new RefusedError(await response.text());
  if (!response?.ok) return undefined;
  // A static host cannot be asked to say that a file is compressed.
  const isPacked = String(url).includes("_packed/");
  const body = isPacked
    ? response.body.pipeThrough(new DecompressionStream("gzip"))
    : response.body;
  return new Response(body)[read]().catch(() => undefined);
}

function untilOnlineOr(pause) {
  return new Promise((wake) => {
    setTimeout(wake, pause);
    globalThis.addEventListener?.("online", wake, { signal: AbortSignal.timeout(pause) });
  });
}

/** A browser remembers a module that it failed to fetch for as long as the page lives. */
export async function imported(url) {
  try {
    return await import(url.href);
  } catch (error) {
    if (!(error instanceof TypeError)) throw error;
    await download(url, "text", { cache: "no-store" });
    throw new GoneError(url.href);
  }
}

/**
 * For a promise whose result is to be shown in `place`; a later one for that place supersedes it.
 * If it is late, the place is dimmed and `onLate` is called. If the line is down, a banner names
 * `what`. If its file is gone, the page is loaded again, and if it is refused, the banner says
 * why. Then this never settles.
 */
export async function awaited(place, what, promise, onLate = () => {}) {
  const wait = { what, isLate: waits.get(place)?.isLate };
  const isCurrent = () => waits.get(place) === wait;
  waits.set(place, wait);
  const timer = setTimeout(() => {
    if (!isCurrent()) return;
    wait.isLate = true;
    place.classList?.add("ef-stale");
    onLate();
    showBanner();
  }, LATE);
  try {
    const result = await promise;
    if (isCurrent()) stopWaiting(place);
    return result;
  } catch (error) {
    if (!(error instanceof GoneError)) {
      if (isCurrent()) stopWaiting(place);
      throw error;
    }
    if (isCurrent() && place.isConnected !== false) {
      if (error instanceof RefusedError) strand(error.message);
      else reloadOnce();
    }
    return new Promise(() => {});
  } finally {
    if (!isCurrent()) clearTimeout(timer);
  }
}

export function stopWaiting(place) {
  const wasLate = waits.get(place)?.isLate;
  waits.delete(place);
  if (!wasLate) return;
  place.classList?.remove("ef-stale");
  showBanner();
}

function reloadOnce() {
  const isDue = Date.now() - recall(RELOADED_KEY) > RELOAD_AGAIN_AFTER;
  // Without storage, nothing would stop it from reloading for ever.
  if (isDue && remember(RELOADED_KEY, Date.now())) location.reload();
  else strand(GONE);
}

function strand(reason) {
  whyStranded = reason;
  showBanner();
}

function showBanner() {
  const late = [...waits].filter(([place, { isLate }]) => isLate && place.isConnected !== false);
  const missing = [...new Set(late.map(([, { what }]) => what))].join(", ");
  let content = [];
  if (whyStranded) content = [whyStranded, button("Reload", () => location.reload())];
  else if (failing.size && missing)
    content = [`No connection. Waiting for ${missing}; it goes on by itself.`];
  if (!content.length && !banner) return;
  banner ??= document.body.appendChild(el("p", { class: "ef-network", role: "status" }));
  const next = el("p", {}, ...content);
  if (next.textContent !== banner.textContent) banner.replaceChildren(...next.childNodes);
}

// A file that was only fetched ahead is nobody's loss. Whoever does wait for it has `awaited`.
globalThis.addEventListener?.("unhandledrejection", (event) => {
  if (event.reason instanceof GoneError) event.preventDefault();
});
