// Fetches files over a connection that may fail. `delays.js` tells the visitor about it.

const LONGEST_PAUSE = 5000; // ms between tries

/** This means that the site was replaced, or the app has forgotten a set. Only a reload helps. */
export class GoneError extends Error {}

/** This means that the app will not make the file. Asking again at once would not help. */
export class RefusedError extends GoneError {}

const failing = new Set(); // addresses that are being tried again
const listeners = [];

export const isRetrying = () => failing.size > 0;

/** Calls `listener` whenever a download has failed, or has got through at last. */
export function onRetrying(listener) {
  listeners.push(listener);
}

function tellListeners() {
  for (const listener of listeners) listener();
}

/** Keeps trying, ever more slowly: the wifi may come back, and so may the server. */
export async function download(url, read, request = {}) {
  try {
    for (let pause = 250; ; pause = Math.min(2 * pause, LONGEST_PAUSE)) {
      const content = await tryOnce(url, read, request);
      if (content !== undefined) return content;
      failing.add(url);
      tellListeners();
      await untilOnlineOr(pause);
    }
  } finally {
    if (failing.delete(url)) tellListeners();
  }
}

/** Fetches a file once, and returns undefined if another try may succeed. */
async function tryOnce(url, read, request) {
  const response = await fetch(url, request).catch(() => null);
  if (response?.status === 404) throw new GoneError(String(url));
  if (response?.status === 422) throw new RefusedError(await response.text());
  if (!response?.ok) return undefined;
  // A plain web server cannot be asked to say that a file is compressed.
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

/**
 * Imports a module. If that fails, only a reload helps, because a browser remembers the failure for
 * as long as the page lives.
 */
export async function imported(url) {
  try {
    return await import(url.href);
  } catch (error) {
    if (!(error instanceof TypeError)) throw error;
    await download(url, "text", { cache: "no-store" });
    throw new GoneError(url.href);
  }
}

// A file that was only fetched ahead is nobody's loss. Whoever needs it uses `waitVisibly`.
globalThis.addEventListener?.("unhandledrejection", (event) => {
  if (event.reason instanceof GoneError) event.preventDefault();
});
