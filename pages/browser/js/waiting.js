// Says that the page is loading, for as long as any part of it is. `network.css` shows the words.

let unfinished = 0;

/** Call this when something begins to load. It returns the function to call when that has ended. */
export function beginWaiting() {
  let hasEnded = false;
  const count = (change) => {
    unfinished += change;
    document.documentElement.classList.toggle("waiting", unfinished > 0);
  };
  count(1);
  return () => {
    if (!hasEnded) count(-1);
    hasEnded = true;
  };
}
