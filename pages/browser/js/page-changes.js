// Looks over the page again whenever elements have come or gone.

const PAUSE = 250; // ms between looks

export function afterEachChange(look, signal) {
  let timer = null;
  const lookNow = () => {
    timer = null;
    look();
  };
  const observer = new MutationObserver(() => (timer ??= setTimeout(lookNow, PAUSE)));
  observer.observe(document.body, { childList: true, subtree: true });
  signal.addEventListener("abort", () => observer.disconnect());
  look();
}
