// Finds the stored state of a page that a visitor's choices ask for. `states.py` writes the index.

const MISSED_SECTION = 1e4; // what a miss costs, beside 1 for any other choice
const MISSED_LATEST = 100;

/**
 * Returns the state that comes nearest. `made` are its choices, each as [value, default], and
 * `missed` the names of those that are not as wanted. `latest` is the choice that the visitor has
 * just changed.
 */
export function nearest(page, index, wanted, latest) {
  function cost([name, [value, usual]]) {
    const gap = Math.abs((wanted[name] ?? usual) - value);
    // A value that no state has falls back to the default, or to the nearest number.
    let share = 0.5 + gap / (2 * gap + 2);
    if (Number.isNaN(gap)) share = value === usual ? 0.9 : 1;
    if (page.sections.includes(name)) return share * MISSED_SECTION;
    return name === latest ? share * MISSED_LATEST : share;
  }
  const judged = index.map(([made, address]) => {
    const misses = Object.entries(made).filter(
      ([name, [value, usual]]) => (wanted[name] ?? usual) !== value,
    );
    const total = misses.reduce((sum, miss) => sum + cost(miss), 0);
    return { made, address, total, missed: misses.map(([name]) => name) };
  });
  return judged.reduce((best, state) => (state.total < best.total ? state : best));
}
