// Tells the visitor what they are waiting for, when a file is late or does not come.

import { button, el } from "./dom.js";
import { GoneError, isRetrying, onRetrying, RefusedError } from "./network.js";
import { recall, remember } from "./tab-storage.js";

const LATE = 600; // ms, after which what is on screen must not pass for what was asked for
const RELOADED_KEY = "eigenfaces-reloaded";
const RELOAD_AGAIN_AFTER = 60_000; // ms
const GONE = "A file that this page needs is no longer there.";

const waits = new Map(); // by place: { what, isLate }
let whyStranded = ""; // if only the visitor can get the page going again
let banner = null;

onRetrying(showBanner);

/**
 * Waits for a promise whose result is to be shown in `place`, and tells the visitor of any delay.
 * A later wait for the same place replaces this one.
 * If it is late, the place is dimmed and `onLate` is called. If the line is down, a banner names
 * `what`. If its file is gone, the page is loaded again, and if it is refused, the banner says
 * why. Then this never settles.
 */
export async function waitVisibly(place, what, promise, onLate = () => {}) {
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
  else if (isRetrying() && missing)
    content = [`No connection. Waiting for ${missing}. The page will continue by itself.`];
  if (!content.length && !banner) return;
  banner ??= document.body.appendChild(el("p", { class: "ef-network", role: "status" }));
  const next = el("p", {}, ...content);
  if (next.textContent !== banner.textContent) banner.replaceChildren(...next.childNodes);
}
