// Finds faces in a worker, so that the page does not stall.

import { waitVisibly } from "../delays.js";
import { download } from "../network.js";

const NOT_LOADED = "The face finder could not be loaded. Check the connection, and try again.";
let shared = null;

/**
 * Gives a function that takes the name of a job in `worker.js`, its arguments as a list, and a
 * listener for a first, partial result.
 */
export async function startFinder(address, signal) {
  const knowledge = download(new URL(address, document.baseURI), "text");
  const json = await waitVisibly(startFinder, "the face finder", knowledge);
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  if (signal?.aborted) worker.terminate();
  signal?.addEventListener("abort", () => worker.terminate());
  const ask = (job, values, onEarly = (_result) => {}) =>
    new Promise((resolve, reject) => {
      const { port1, port2 } = new MessageChannel();
      worker.onerror = () => reject(new Error(NOT_LOADED));
      port1.onmessage = ({ data }) => {
        if ("early" in data) return onEarly(data.early);
        port1.close();
        if ("problem" in data) reject(new Error(data.problem));
        else resolve(data.result);
      };
      // Pixels are handed over, not copied.
      const pixels = values[0].data?.buffer;
      worker.postMessage([job, ...values], pixels ? [port2, pixels] : [port2]);
    });
  await ask("prepare", [json]);
  return ask;
}

/** Returns the finder for still photos, which lasts as long as the page. */
export function sharedFinder(address) {
  shared ??= startFinder(address).catch((error) => {
    shared = null; // the next photo tries again
    throw error;
  });
  return shared;
}
