// Takes a file past the limit away from an upload control, which would only show a red chip, so
// that the server can say why. The file itself is never sent.

/** @type {Part<{ key: string, limit: number }>} */
export default function ({ options: { key, limit }, send, signal }) {
  const check = (event) => {
    if (!event.target.closest(`.st-key-${key}`)) return;
    const files = [...((event.dataTransfer ?? event.target).files ?? [])];
    const file = files.find(({ size }) => size > limit);
    if (!file) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    send("file", { name: file.name, size: file.size, at: Date.now() });
  };
  for (const type of ["change", "drop"]) addEventListener(type, check, { signal, capture: true });
}
