// Reports the Escape key, unless it is closing something else.

/** @type {Part} */
export default function ({ send, signal }) {
  const open = '[role="dialog"], [role="listbox"], .ef details[open], [popover]';
  const report = ({ key }) => {
    const isShown = (element) => element.getClientRects().length;
    if (key === "Escape" && ![...document.querySelectorAll(open)].some(isShown))
      send("escape", Date.now());
  };
  addEventListener("keydown", report, { signal, capture: true });
}
