// The probes, the chosen one, and the two thresholds that decide the verdict.

import { fixed } from "../../browser/js/dom.js";
import { bytes } from "../../browser/js/face-set.js";
import { keepInLink, redraw } from "../../browser/js/view.js";

export const KINDS = {
  tested: { title: "Enrolled people", look: "main", shape: "●" },
  stranger: { title: "Strangers", look: "other", shape: "■" },
  thing: { title: "Not faces", look: "third", shape: "×" },
  photo: { title: "Your photo", look: "", shape: "" },
};

const [choices, views] = [new WeakMap(), new WeakMap()];
const EXPECTED = { tested: "known", stranger: "unknown", thing: "not a face" };
let latest = null;

export const latestProbeView = () => latest;

/** One for all the parts that were started with these options. */
export function probeViewOf(set, options, signal) {
  if (!views.has(options)) views.set(options, makeProbeView(set, options, signal));
  latest = views.get(options);
  return latest;
}

function makeProbeView(
  set,
  { probes: listed, evidence, photo, linked, calibrated, enrolled },
  signal,
) {
  // Choices outlive the options, which change with every photo that the visitor gives.
  if (!choices.has(set)) {
    const { probe, known, near, face } = latest ? { ...calibrated, probe: -1, near: "" } : linked;
    choices.set(set, {
      place: probe,
      // A link with `near` sets the threshold on the distance between weights alone.
      byWeights: Boolean(near && !known),
      known: Number(known || near || calibrated.known),
      face: Number(face || calibrated.face),
      token: null,
    });
  }
  const chosen = choices.get(set);

  const probes = evidence.map(([fromSpace, nearest, whole, byWeights], place) => {
    const [kind, what] = listed[place] ?? ["photo", "Your photo"];
    const inSet = typeof what === "number";
    return {
      place,
      kind,
      name: inSet ? set.nameOf(what) : what,
      person: inSet ? set.place(what).person : null,
      fromSpace,
      nearest,
      get distances() {
        return chosen.byWeights ? byWeights : whole;
      },
    };
  });
  const ofKind = (kind) => probes.filter((probe) => probe.kind === kind);
  /** Which of `set.people` an enrolled photo shows, or null if it is the visitor's. */
  const personAt = (place) => (place < enrolled.length ? set.place(enrolled[place]).person : null);
  const nameAt = (place) => set.people[personAt(place)]?.name ?? "You";
  const verdict = ({ fromSpace, distances }, known = chosen.known) => {
    if (fromSpace > chosen.face) return "not a face";
    return distances[0] <= known ? "known" : "unknown";
  };
  const isRight = (probe) =>
    verdict(probe) === EXPECTED[probe.kind] &&
    (probe.kind !== "tested" || personAt(probe.nearest[0]) === probe.person);
  /** The method is first shown at work. Its mistakes lie beside that probe, and in the tally. */
  const firstOf = (kind) => ofKind(kind).find(isRight) ?? ofKind(kind)[0];

  const opening = firstOf(probes[0].kind).place;
  if (photo && photo.token !== chosen.token) chosen.place = probes.length - 1;
  if (!probes[chosen.place]) chosen.place = opening;
  chosen.token = photo?.token;
  const moved = (name) => (chosen[name] === calibrated[name] ? null : chosen[name]);
  keepInLink(
    () => ({
      probe:
        probes[chosen.place].kind === "photo" || chosen.place === opening ? null : chosen.place,
      ...(chosen.byWeights ? { near: chosen.known } : { apart: moved("known") }),
      space: moved("face"),
    }),
    signal,
  );

  const files = new Map();
  const fetched = async (place) => {
    const file = await set.file(`probe-${place}.json`);
    return decoded(file, file.pixels ? null : await set.face(listed[place][1]));
  };
  const decoded = async (file, face = null) => ({
    ...file,
    pixels: face?.pixels ?? bytes(file.pixels),
    rebuilt: bytes(file.rebuilt),
  });
  return {
    ...{ probes, chosen, ofKind, personAt, nameAt, verdict, isRight, firstOf },
    change(values) {
      Object.assign(chosen, values);
      redraw();
    },
    /** The answer and its reason. */
    words(probe) {
      const numbers = [probe.distances[0], chosen.known, probe.fromSpace, chosen.face];
      const [person, known, space, face] = numbers.map((value) => fixed(value, 3));
      return {
        known: [
          `Known: ${nameAt(probe.nearest[0])}`,
          `It is a face, and ${person} from an enrolled photo: within ${known}.`,
        ],
        unknown: [
          "Unknown",
          `It is a face, but ${person} from the nearest enrolled photo: beyond ${known}.`,
        ],
        "not a face": ["Not a face", `It is ${space} from face space: beyond ${face}.`],
      }[verdict(probe)];
    },
    pictures({ place, kind }) {
      if (!files.has(place)) files.set(place, kind === "photo" ? decoded(photo) : fetched(place));
      return files.get(place);
    },
  };
}
