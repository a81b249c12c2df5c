// The probes, the chosen one, and the two thresholds that decide the verdict.

import { keepInLink, redraw } from "../../browser/js/view.js";

export const KINDS = {
  tested: { title: "Enrolled people", look: "main", shape: "●" },
  stranger: { title: "Strangers", look: "other", shape: "■" },
  thing: { title: "Not faces", look: "third", shape: "×" },
  photo: { title: "Your photo", look: "", shape: "" },
};

const [choices, views] = [new WeakMap(), new WeakMap()];

/** One for all the parts that were started with these options. */
export function probeViewOf(set, options, signal) {
  if (!views.has(options)) views.set(options, makeProbeView(set, options, signal));
  return views.get(options);
}

function makeProbeView(
  set,
  { probes: listed, evidence, photo, linked, calibrated, enrolled },
  signal,
) {
  const probes = evidence.map(([fromSpace, nearest, distances], place) => {
    const [kind, what] = listed[place] ?? ["photo", "Your photo"];
    const inSet = typeof what === "number";
    const person = inSet ? set.place(what).person : null;
    const name = inSet ? set.nameOf(what) : what;
    return { place, kind, name, person, fromSpace, nearest, distances };
  });

  // Choices outlive the options, which change with every photo that the visitor gives.
  if (!choices.has(set)) {
    const [known, face] = ["known", "face"].map((name) => Number(linked[name] || calibrated[name]));
    choices.set(set, { place: linked.probe, known, face, token: null });
  }
  const chosen = choices.get(set);
  if (photo && photo.token !== chosen.token) chosen.place = probes.length - 1;
  if (chosen.place >= probes.length) chosen.place = 0;
  chosen.token = photo?.token;
  const moved = (name) => (chosen[name] === calibrated[name] ? null : chosen[name]);
  const probe = () => (probes[chosen.place].kind !== "photo" && chosen.place) || null;
  keepInLink(() => ({ probe: probe(), near: moved("known"), space: moved("face") }), signal);

  const files = new Map();
  return {
    probes,
    chosen,
    change(values) {
      Object.assign(chosen, values);
      redraw();
    },
    ofKind: (kind) => probes.filter((probe) => probe.kind === kind),
    /** Which of `set.people` an enrolled photo shows, or null if it is the visitor's. */
    personAt: (place) => (place < enrolled.length ? set.place(enrolled[place]).person : null),
    verdict({ fromSpace, distances }, known = chosen.known) {
      if (fromSpace > chosen.face) return "not a face";
      return distances[0] <= known ? "known" : "unknown";
    },
    pictures({ place, kind }) {
      if (kind === "photo") return Promise.resolve(photo);
      if (!files.has(place)) files.set(place, set.file(`probe-${place}.json`));
      return files.get(place);
    },
  };
}
