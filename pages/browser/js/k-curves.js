// Makes a set's curves against k, in the form that `KChart` takes.

import { number } from "./dom.js";

const MILESTONES = [90, 95, 99]; // per cent of the variance

const inLevels = (set, name, ...series) => ({
  name: set.say(name),
  title: set.say("Error (grey levels)"),
  series: series.map(([title, values]) => ({ name: set.say(title), values })),
});

/** Each takes the set, the face on show, and the errors that `view/curves.py` has computed. */
export const CURVES = {
  "left-out": (set, _face, { training, test }) => ({
    ...inLevels(
      set,
      "Reconstruction error against k",
      ["Training faces", training],
      ...(test ? [["Test faces", test]] : []),
    ),
    pastTheEnd: ", the rank of the training set",
  }),

  face: (set, face, { typical, ofFace = "This face" }) =>
    inLevels(
      set,
      "One face’s reconstruction error against k",
      [ofFace, typical.map((_, k) => face.errors[k] ?? null)],
      ["Typical face of the set", typical],
    ),

  kept: (set) => ({
    name: "Variance kept against k",
    title: "Variance kept (%)",
    unit: " %",
    series: [{ name: "Kept", values: set.kept.map((share) => 100 * share) }],
    milestones: MILESTONES.map((percentage) => {
      const k = set.kept.findIndex((share) => share >= percentage / 100);
      return { k, text: `${percentage} % at k = ${number(k)}` };
    }),
  }),

  spectrum: (set) => ({
    name: "Scree plot: the eigenvalues in order",
    title: "Eigenvalue",
    isDotted: true,
    series: [{ name: "Eigenvalue", values: [null, ...set.spreads.map((spread) => spread ** 2)] }],
  }),

  total: (set, _face, { typical }) => ({
    name: "Total error E(k) against k",
    title: "Total squared error E(k)",
    series: [{ name: "E(k)", values: typical.map((error) => error ** 2 * set.count * set.d) }],
  }),
};
