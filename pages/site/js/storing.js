// Has the service worker (`offline.js`) keep what a visited page needs.

import { download } from "../../browser/js/network.js";

const START_AFTER = 1500; // ms, so that it takes nothing from the first picture
const asked = new Set();
let registered = null;

/** Stores the files listed at `address` for offline use. Browsers allow that over HTTPS only. */
export async function storeForOffline(address) {
  if (!hasServiceWorkers() || asked.has(address)) return;
  asked.add(address);
  await new Promise((wake) => setTimeout(wake, START_AFTER));
  // Offline it fails, but one from an earlier visit may be there.
  registered ??= navigator.serviceWorker.register("offline.js").catch(() => (registered = null));
  const files = await download(address, "json");
  const storePage = async () => {
    const { active } = await navigator.serviceWorker.ready;
    active.postMessage([address, ...files]);
  };
  await storePage();
  addEventListener("online", storePage); // for what a lost connection cut short
  navigator.serviceWorker.addEventListener("controllerchange", storePage);
}

/** Tells whether service workers exist. In a frame with blocked storage, even asking throws. */
function hasServiceWorkers() {
  try {
    return Boolean(navigator.serviceWorker);
  } catch {
    return false;
  }
}
