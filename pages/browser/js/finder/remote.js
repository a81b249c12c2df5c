// Finding faces off the main thread.

/** Gives a function that takes the name of a job in `worker.js`, and its arguments. */
export async function startFinder(address, signal) {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  signal.addEventListener("abort", () => worker.terminate());
  const ask = (...job) =>
    new Promise((resolve, reject) => {
      const { port1, port2 } = new MessageChannel();
      worker.onerror = reject;
      port1.onmessage = ({ data }) => {
        port1.close();
        "error" in data ? reject(data.error) : resolve(data.result);
      };
      // A frame is handed over, not copied.
      worker.postMessage(job, job[0] === "follow" ? [port2, job[1].data.buffer] : [port2]);
    });
  await ask("learn", new URL(address, document.baseURI).href);
  return ask;
}
