// Runs before Streamlit's own scripts, which call these methods without asking. Its syntax is old
// enough for a browser that can only be told to update.

{
  const supply = (owner, name, value) => {
    if (!(name in owner))
      Object.defineProperty(owner, name, { value, writable: true, configurable: true });
  };
  const iterators = Object.getPrototypeOf(Object.getPrototypeOf([].values()));
  const onArray = (name, act) =>
    supply(iterators, name, function (...values) {
      return act(Array.from(this), values);
    });
  onArray("toArray", (all) => all);
  onArray("take", (all, [count]) => all.slice(0, count).values());
  onArray("drop", (all, [count]) => all.slice(count).values());
  for (const name of ["map", "filter", "flatMap"])
    onArray(name, (all, values) => all[name](...values).values());
  for (const name of ["forEach", "some", "every", "find", "reduce"])
    onArray(name, (all, values) => all[name](...values));

  supply(Promise, "withResolvers", () => {
    const result = {};
    result.promise = new Promise((resolve, reject) => Object.assign(result, { resolve, reject }));
    return result;
  });
  supply(Object, "groupBy", (items, keyOf) => {
    const groups = Object.create(null);
    Array.from(items).forEach((item, i) => {
      const key = keyOf(item, i);
      groups[key] = (groups[key] || []).concat([item]);
    });
    return groups;
  });
  supply(URL, "canParse", (address, base) => {
    try {
      return Boolean(new URL(address, base));
    } catch (_) {
      return false;
    }
  });
  supply(AbortSignal, "any", (signals) => {
    const either = new AbortController();
    for (const signal of signals) {
      if (signal.aborted) either.abort(signal.reason);
      signal.addEventListener("abort", () => either.abort(signal.reason));
    }
    return either.signal;
  });

  // Of all that cannot be supplied, these came last to Safari, Chrome and Firefox in turn.
  const able =
    "unicodeSets" in RegExp.prototype ||
    ("fromAsync" in Array && CSS.supports("color", "color-mix(in srgb, red, blue)"));
  if (!able || !CSS.supports("selector(:has(a))")) {
    addEventListener("DOMContentLoaded", () => {
      const notice = document.body.appendChild(document.createElement("p"));
      notice.setAttribute("role", "alert");
      notice.textContent =
        "This browser is too old for Eigenfaces. Use Safari 16.4 (iOS 16.4), Chrome 112 or " +
        "Firefox 121, or a later one.";
      notice.style.cssText =
        "position: fixed; top: 0; left: 0; right: 0; z-index: 9999999; margin: 0; padding: 1em; " +
        "background: #fff3cd; color: #000; font: 1.2em sans-serif";
    });
  }
}
