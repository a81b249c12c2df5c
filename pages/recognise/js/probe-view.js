// Holds the probes, the chosen one, the method, and the two thresholds that decide the verdict.

import { fixed } from "../../browser/js/dom.js";
import { bytes } from "../../browser/js/face-set.js";
import { keepInLink, redraw } from "../../browser/js/view.js";

/**
 * @typedef {object} ProbeOptions from `probe_view.py`
 * @property {number} k
 * @property {number[]} enrolled the numbers of the training photos in the set
 * @property {[string, number | string][]} probes each one's kind, and its number or its name
 * @property {ProbeLink} linked
 * @property {Pictures[]} [own] the photos that the visitor has enrolled
 * @property {Pictures & { token: string }} [photo] the visitor's own probe
 * @property {Step[]} [steps] in place of the set's file, if the visitor has sent anything
 *
 * @typedef {{ width: number, height: number, pixels: string, rebuilt: string }} Pictures
 *
 * @typedef {object} Step a method, from `payloads.steps`
 * @property {number} known the threshold for a known person
 * @property {number} face the threshold on the distance from face space
 * @property {[number, number[], number[], number[]][]} evidence for each probe
 *
 * @typedef {object} ProbeLink what the link asks for
 * @property {number} [probe]
 * @property {number} [step]
 * @property {string} [known]
 * @property {string} [near]
 * @property {string} [face]
 * @property {string} [why]
 */

export const KINDS = {
  tested: { title: "Enrolled people", look: "main", shape: "●" },
  stranger: { title: "Strangers", look: "other", shape: "■" },
  thing: { title: "Not faces", look: "third", shape: "×" },
  photo: { title: "Your photo", look: "", shape: "" },
};

/** This names the distance that decides at each step. */
const MEASURES = [
  "1 − cos, to the nearest enrolled photo",
  "1 − cos, to the nearest copy",
  "1 − cos, to the nearest copy, whitened",
  "Distance to the nearest person ÷ to the next few",
];
const DISTANCES = [
  "The distance between the two whole pictures",
  "The distance to the nearest enrolled copy",
  "The whitened distance to the nearest enrolled copy",
  "The distance to the nearest person, divided by the distance to the next few people,",
];
const BY_WEIGHTS = "1 − cos, between the nearest weights";
const choices = new WeakMap();
const views = new WeakMap();
const EXPECTED = { tested: "known", stranger: "unknown", thing: "not a face" };
let latest = null;

export const latestProbeView = () => latest;

/**
 * Returns the one probe view that all the parts with these options share.
 * @param {DataSet} set
 * @param {ProbeOptions} options
 */
export async function probeViewOf(set, options, signal) {
  const make = async () =>
    makeProbeView(set, options.steps ?? (await set.file("steps-0.json")), options, signal);
  if (!views.has(options)) views.set(options, make());
  latest = await views.get(options);
  return latest;
}

/**
 * @param {DataSet} set
 * @param {Step[]} steps
 * @param {ProbeOptions} options
 */
function makeProbeView(set, steps, { probes: listed, photo, own, linked, enrolled }, signal) {
  /** These are the steps with their thresholds. Turk and Pentland's method is step 0. */
  const methods = steps.map(({ known, face }, step) => ({ step, known, face, byWeights: false }));
  // Choices outlive the options, which change with every photo that the visitor gives.
  if (!choices.has(set)) {
    const {
      probe = -1,
      step = 0,
      known = "",
      near = "",
      face = "",
      why = "",
    } = latest ? {} : linked;
    choices.set(set, {
      place: probe,
      // A link that changes the method shows the controls that it has moved.
      isExplained: why ? why === "1" : Boolean(step || known || near || face),
      step,
      // A link with `near` sets the threshold on the distance between weights alone.
      byWeights: Boolean(near && !known),
      known: Number(known || near || steps[step].known),
      face: Number(face || steps[step].face),
    });
  }
  const chosen = choices.get(set);
  if (own && !chosen.hasOwn) Object.assign(chosen, methods.at(-1));
  chosen.hasOwn = Boolean(own);

  const probes = steps[0].evidence.map(([fromSpace], place) => {
    const [kind, what] = listed[place] ?? ["photo", "Your photo"];
    const inSet = typeof what === "number";
    return {
      place,
      kind,
      name: inSet ? set.nameOf(what) : what,
      person: inSet ? set.place(what).person : null,
      fromSpace,
      get nearest() {
        return found(this).nearest;
      },
      get picking() {
        return found(this).picking;
      },
      get distances() {
        return found(this).distances;
      },
    };
  });
  /** Returns a probe's nearest photos and distances. A `method` is a step with its thresholds. */
  const found = ({ place }, method = chosen) => {
    const [, nearest, deciding, byWeights] = steps[method.step].evidence[place];
    return { nearest, picking: byWeights, distances: method.byWeights ? byWeights : deciding };
  };
  const ofKind = (kind) => probes.filter((probe) => probe.kind === kind);
  /** Returns which of `set.people` an enrolled photo shows, or null if it is the visitor's. */
  const personAt = (place) => (place < enrolled.length ? set.place(enrolled[place]).person : null);
  const nameAt = (place) => set.people[personAt(place)]?.name ?? "You";
  const verdict = (probe, method = chosen) => {
    if (probe.fromSpace > method.face) return "not a face";
    return found(probe, method).distances[0] <= method.known ? "known" : "unknown";
  };
  const isRight = (probe, method = chosen) =>
    verdict(probe, method) === EXPECTED[probe.kind] &&
    (probe.kind !== "tested" || personAt(found(probe, method).nearest[0]) === probe.person);
  const share = (kind, test) =>
    ofKind(kind).filter((probe) => test(probe)).length / ofKind(kind).length;
  /** Returns the first probe of a kind that the method gets right, to show it at work first. */
  const firstOf = (kind, method = chosen) =>
    ofKind(kind).find((probe) => isRight(probe, method)) ?? ofKind(kind)[0];

  // The link leaves this one out, so it must not depend on anything else in the link.
  const opening = firstOf(probes[0].kind, methods[0]).place;
  if (photo && photo.token !== chosen.token) chosen.place = probes.length - 1;
  if (!probes[chosen.place]) chosen.place = opening;
  chosen.token = photo?.token;
  const moved = (name) => (chosen[name] === steps[chosen.step][name] ? null : chosen[name]);
  const isTuned = () =>
    Boolean(chosen.step) || chosen.byWeights || moved("known") !== null || moved("face") !== null;
  keepInLink(
    () => ({
      probe:
        probes[chosen.place].kind === "photo" || chosen.place === opening ? null : chosen.place,
      ...(chosen.byWeights ? { near: chosen.known } : { apart: moved("known") }),
      space: moved("face"),
      steps: chosen.step || null,
      why: chosen.isExplained === isTuned() ? null : Number(chosen.isExplained),
    }),
    signal,
  );

  const distanceInWords = () => {
    if (chosen.byWeights) return "The distance between the weights";
    return DISTANCES[methods.length < DISTANCES.length ? 0 : chosen.step];
  };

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
  setTimeout(redraw); // for parts that have asked for the latest view already
  return {
    ...{ probes, chosen, ofKind, personAt, nameAt, verdict, isRight, firstOf },
    ...{ found, share, methods },
    /** Returns how far an axis of distances must run. */
    reach() {
      const { known, evidence } = steps[chosen.step];
      return 1.08 * Math.max(0.1, known, ...evidence.map((row) => row[2][0]));
    },
    measure() {
      if (chosen.byWeights) return BY_WEIGHTS;
      // With few people, whole pictures decide at every step.
      return MEASURES[methods.length < MEASURES.length ? 0 : chosen.step];
    },
    change(values) {
      Object.assign(chosen, values);
      redraw();
    },
    /** Returns the answer and its reason. */
    words(probe) {
      const numbers = [probe.distances[0], chosen.known, probe.fromSpace, chosen.face];
      const [person, known, space, face] = numbers.map((value) => fixed(value, 3));
      const distance = `${distanceInWords()} is ${person}`;
      return {
        known: [
          `Known: ${nameAt(probe.nearest[0])}`,
          `${distance}. That is below the threshold of ${known}.`,
        ],
        unknown: ["Unknown", `${distance}. That is above the threshold of ${known}.`],
        "not a face": [
          "Not a face",
          `The distance from face space is ${space}. That is above the threshold of ${face}.`,
        ],
      }[verdict(probe)];
    },
    pictures({ place, kind }) {
      if (!files.has(place)) files.set(place, kind === "photo" ? decoded(photo) : fetched(place));
      return files.get(place);
    },
  };
}
