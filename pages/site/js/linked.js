// Fills in the options of a part that come from the link: see `Linked` in `browser/parts.py`.

/** Returns the options, with each linked one replaced by the link's value if that is allowed. */
export function withLink(options, link) {
  if (options?.constructor !== Object) return options;
  if (options.$linked) return chosen(options.$linked, link);
  const entries = Object.entries(options).map(([name, inner]) => [name, withLink(inner, link)]);
  return Object.fromEntries(entries);
}

function chosen({ name, value: usual, limits, pattern }, link) {
  const text = link[name];
  if (text === undefined) return usual;
  if (pattern) return new RegExp(`^(?:${pattern})$`).test(text) ? text : usual;
  const isAllowed = /^\d+$/.test(text) && text >= limits[0] && text <= limits[1];
  return isAllowed ? Number(text) : usual;
}
