// Runs the page again when the class has changed, but never under a visitor's hand.

const ASK_EVERY = 400; // ms, on the projector; elsewhere a multiple
const REST = 1500; // ms since the last key or touch

let held = false;
let touched = -REST;
for (const name of ["pointerdown", "pointerup", "pointercancel", "keydown"]) {
  const note = () => {
    touched = performance.now();
    if (name !== "keydown") held = name === "pointerdown";
  };
  addEventListener(name, note, { capture: true });
}

/** @type {Part<{ address: string, seen: number[], isUrgent: boolean, patience: number }>} */
export default async function ({ options: { address, seen, isUrgent, patience }, signal, send }) {
  const began = performance.now();
  const isBusy = () => held || performance.now() - touched < REST || document.hidden;
  (async () => {
    while (!signal.aborted) {
      await new Promise((wake) => setTimeout(wake, isUrgent ? ASK_EVERY : 5 * ASK_EVERY));
      const [changes, removals] = await fetch(address)
        .then((answer) => answer.json())
        .catch(() => seen);
      // A face that was taken back goes at once. New ones can wait, which spares the server.
      const isDue =
        removals !== seen[1] || (changes !== seen[0] && performance.now() - began > patience);
      if (isDue && !isBusy() && !signal.aborted) {
        send("changed", Date.now());
        await new Promise((wake) => setTimeout(wake, 5000));
      }
    }
  })();
  return null;
}
