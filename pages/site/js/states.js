// Which of a page's computed states a visitor's choices ask for. `states.py` writes the index.

const SECTIONS = /^(view|chapter|topic|task|detail|rgb|_\w+)$/;

/** The state that comes nearest, with the names of the choices that it does not meet. */
export function nearest(index, wanted, latest, local) {
  const judged = index.map(([kept, address]) => {
    const misses = Object.entries(kept).filter(
      ([name, [value, usual]]) => !local.includes(name) && (wanted[name] ?? usual) !== value,
    );
    const cost = ([name, [value, usual]]) => {
      const gap = Math.abs((wanted[name] ?? usual) - value);
      // A value that no state has falls back to the default, or to the nearest number.
      const share = Number.isNaN(gap) ? (value === usual ? 0.9 : 1) : 0.5 + gap / (2 * gap + 2);
      return share * (SECTIONS.test(name) ? 1e4 : name === latest ? 100 : 1);
    };
    const total = misses.reduce((sum, miss) => sum + cost(miss), 0);
    return { kept, address, total, missed: misses.map(([name]) => name) };
  });
  return judged.reduce((best, state) => (state.total < best.total ? state : best));
}

/** A part's options, with the link's value in place of each rule from `linked.py`. */
export function withLink(options, link) {
  if (options?.constructor !== Object) return options;
  if (!options.$link) {
    return Object.fromEntries(
      Object.entries(options).map(([name, value]) => [name, withLink(value, link)]),
    );
  }
  const [text, { range, pattern, usual }] = [link[options.$link], options];
  if (text === undefined) return usual;
  if (pattern) return new RegExp(`^(?:${pattern})$`).test(text) ? text : usual;
  return /^\d+$/.test(text) && text >= range[0] && text <= range[1] ? Number(text) : usual;
}
