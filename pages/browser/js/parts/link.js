// Keeps the address bar equal to what is on screen.

const PAUSE = 150; // ms; Safari refuses more than 100 changes of address in ten seconds

/** @type {Part} */
export default function ({ options, signal }) {
  let timer;
  signal.addEventListener("abort", () => clearTimeout(timer));
  return ({ set, index, k, outside, linked }) => {
    clearTimeout(timer);
    if (!set) return;
    timer = setTimeout(() => {
      const { set: name, ...rest } = options.choices;
      const query = new URLSearchParams({ ...(name && { set: name, face: index }), k, ...rest });
      if (outside) query.delete("face");
      for (const [key, value] of [...linked].flatMap((get) => Object.entries(get()))) {
        if (value !== null) query.set(key, value);
      }
      history.replaceState(history.state, "", `?${query}`);
    }, PAUSE);
  };
}
