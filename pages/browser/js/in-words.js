// Describes a chart and its numbers in words, for somebody who cannot see it.

import { number } from "./dom.js";

const MOST_NAMED = 4; // series
const BETWEEN = ". — ";

/** Joins a chart's name and its description into one label for screen readers. */
export const withWords = (name, words) => name + BETWEEN + words;
export const nameIn = (label) => label.split(BETWEEN)[0];

/** Each series is { name, xs, ys, isLine }. `titles` are those of the two axes. */
export function chartInWords(series, titles) {
  const [across, up] = titles;
  const filled = series
    .map((each) => ({ ...each, points: pointsOf(each) }))
    .filter(({ points }) => points.length);
  const lines = filled.filter(({ isLine, points }) => isLine && points.length > 1);
  const sentences = lines.slice(0, MOST_NAMED).map(({ name, points }) => {
    const [first, last] = [points[0], points.at(-1)].map(([x, y]) => `${said(y)} at ${said(x)}`);
    return `${name || up || "The line"} goes from ${first} to ${last}.`;
  });
  const dots = filled.filter((each) => !lines.includes(each)).flatMap(({ points }) => points);
  if (dots.length === 1) sentences.push(`One point, at ${dots[0].map(said).join(" and ")}.`);
  if (dots.length > 1) {
    const [xs, ys] = [0, 1].map((axis) => rangeOf(dots.map((point) => point[axis])));
    sentences.push(`${number(dots.length)} points, from ${xs} across and from ${ys} up.`);
  }
  const axes = across && up ? [`Across is ${across}, and up is ${up}.`] : [];
  return [...axes, ...sentences].join(" ");
}

const said = (value) => (typeof value === "number" ? number(value) : value);

function pointsOf({ xs = [], ys = [] }) {
  const points = Array.from(ys, (y, i) => [xs[i] ?? i, y]);
  return points.filter(([, y]) => Number.isFinite(y));
}

function rangeOf(values) {
  const sorted = typeof values[0] === "number" ? values.toSorted((a, b) => a - b) : values;
  return `${said(sorted[0])} to ${said(sorted.at(-1))}`;
}
