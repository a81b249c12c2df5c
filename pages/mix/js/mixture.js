// Computes the weights on show: gain * ((1 - morph) * start + morph * target + nudges) + additions,
// and a smile on top.

import { waitVisibly } from "../../browser/js/delays.js";
import { normals } from "../../browser/js/random.js";
import { redraw, view } from "../../browser/js/view.js";

/**
 * @typedef {object} MixOptions from `mix_view.py`, for every part of Mix
 * @property {Record<string, string>} linked
 * @property {number} depth how many eigenfaces are mixed
 * @property {{ pairs: number, weights: number[] } | null} smile
 * @property {OnDevice | undefined} onDevice
 */

export const REACH = 3; // standard deviations to either side
const mixtures = new WeakMap();
let linkUsed = false;

/**
 * Returns the set's one mixture, which outlives the page. The link counts only the first time.
 * @param {DataSet} set
 * @param {MixOptions} options
 */
export function mixtureOf(set, { linked, smile }) {
  if (!mixtures.has(set))
    mixtures.set(set, new Mixture(set, linkUsed ? {} : linked, smile?.weights));
  linkUsed = true;
  return mixtures.get(set);
}

class Mixture {
  #set;
  #smiling;
  #target = null; // its weights, once they have arrived
  photo = null; // the visitor's own face, once it has been weighed
  ready = Promise.resolve(); // settles then
  friend = null; // a face from outside the set, as the target in place of `to`
  nudges = new Map(); // by eigenface, in standard deviations
  additions = new Map();

  /**
   * @param {DataSet} set
   * @param {Record<string, string>} linked
   */
  constructor(set, { start, to, morph, gain, smile, w, add, across, up }, smiling = []) {
    this.#set = set;
    this.#smiling = smiling;
    this.smile = smiling.length ? Number(smile || 0) : 0;
    this.start = start || "face"; // or "mean", "photo", or "random-SEED"
    this.morph = Number(morph || 0);
    this.gain = Number(gain || 1);
    // These are the plane's axes. One that the set does not have gives way to the usual one.
    this.axes = [across, up]
      .map(Number)
      .map((axis, i) => (axis && axis <= set.rank ? axis - 1 : i));
    if (this.axes[0] === this.axes[1]) this.axes[1] = this.axes[0] ? 0 : 1;
    [this.nudges, this.additions] = [w, add].map((text) => {
      const pairs = text ? text.split("_").map((pair) => pair.split("*").map(Number)) : [];
      return new Map(pairs.filter(([i]) => i <= set.rank).map(([i, z]) => [i - 1, z]));
    });
    this.aimAt(to && Number(to) < set.count ? Number(to) : this.defaultTarget);
  }

  get defaultTarget() {
    const { people, count } = this.#set;
    return people[Math.min(7, people.length - 1)].faces[0] || count - 1;
  }

  /** Empty for a photo, whose weights could be worked out from the nudges. */
  get link() {
    if (this.start === "photo" || this.friend) return {};
    const text = (changes) =>
      [...changes].map(([i, z]) => `${i + 1}*${Number(z.toFixed(3))}`).join("_") || null;
    return {
      start: this.start === "face" ? null : this.start,
      to: this.to === this.defaultTarget ? null : this.to,
      morph: this.morph || null,
      gain: this.gain === 1 ? null : this.gain,
      smile: this.smile || null,
      across: this.axes[0] === 0 ? null : this.axes[0] + 1,
      up: this.axes[1] === 1 ? null : this.axes[1] + 1,
      w: text(this.nudges),
      add: text(this.additions),
    };
  }

  takePhoto(photo, mayStartFromIt) {
    const isNew = mayStartFromIt && photo && photo.photo.token !== this.photo?.photo.token;
    this.photo = photo;
    if (isNew || (!photo && this.start === "photo")) this.startFrom(photo ? "photo" : "face");
    else redraw();
  }

  async aimAt(index) {
    this.to = index;
    this.friend = null;
    const forgetLast = () => {
      this.#target = null;
      redraw();
    };
    const { weights } = await waitVisibly(
      this,
      this.#set.nameOf(index),
      this.#set.face(index),
      forgetLast,
    );
    if (this.to !== index) return;
    this.#target = weights;
    redraw();
  }

  change(values) {
    Object.assign(this, values);
    redraw();
  }

  startFrom(start) {
    this.change({ start, morph: 0, gain: 1, smile: 0, nudges: new Map(), additions: new Map() });
  }

  /** Puts weights at so many standard deviations: each change is [index, deviations]. */
  setScores(...changes) {
    // Below a gain of 1, a nudge would have to be huge to show, and would burst out later.
    const [into, gain] = Math.abs(this.gain) < 1 ? [this.additions, 1] : [this.nudges, this.gain];
    const { weights } = this;
    for (const [i, z] of changes)
      into.set(i, (into.get(i) ?? 0) + (z - weights[i] / this.#set.spreads[i]) / gain);
    redraw();
  }

  /**
   * Returns the weights of the mix. For a face that is coloured by channel, they are its grey ones.
   */
  get weights() {
    return this.#weightsOf(null);
  }

  /** Returns the face that `FaceSum` paints. */
  get face() {
    const isByChannel = this.#outsiders().some((face) => face?.channels);
    const channels = isByChannel ? [0, 1, 2].map((c) => this.#weightsOf(c)) : null;
    return { weights: this.weights, channels, tone: this.tone };
  }

  /** Each of the two faces keeps its own tone. A grey one has the same in every channel. */
  get tone() {
    const ends = this.#outsiders().map((face) => face?.tone);
    const length = Math.max(...ends.map((tone) => tone?.gain.length ?? 0));
    if (!length) return null;
    const shares = [1 - this.morph, this.morph];
    const blend = (value) => ends.reduce((sum, tone, i) => sum + shares[i] * value(tone), 0);
    const at = (values, c) => values[c % values.length];
    const gain = Array.from({ length }, (_, c) => 1 / blend((it) => (it ? 1 / at(it.gain, c) : 1)));
    const shift = (c) => blend((it) => (it ? at(it.offset, c) / at(it.gain, c) : 0));
    return { gain, offset: gain.map((factor, c) => factor * shift(c)) };
  }

  /** Returns the face part of the way from the start, or else from the mean, to what is on show. */
  partly(progress) {
    const { morph, gain, smile, nudges, additions } = this;
    const isStart = !morph && gain === 1 && !smile && !nudges.size && !additions.size;
    const scaled = (changes) => new Map([...changes].map(([i, z]) => [i, progress * z]));
    Object.assign(this, {
      morph: progress * morph,
      gain: isStart ? progress : 1 + progress * (gain - 1),
      smile: progress * smile,
      nudges: scaled(nudges),
      additions: scaled(additions),
    });
    const { face } = this;
    Object.assign(this, { morph, gain, smile, nudges, additions });
    return face;
  }

  /** Returns the start and the target, as far as they come from outside the set. */
  #outsiders() {
    return [this.start === "photo" ? this.photo : null, this.friend];
  }

  #weightsOf(channel) {
    const [own, friends] = this.#outsiders().map((it) => it?.channels?.[channel] ?? it?.weights);
    const from = own ?? this.#startWeights();
    const to = friends ?? this.#target ?? from;
    const of = (changes, i) => (changes.get(i) ?? 0) * this.#set.spreads[i];
    return from.map((weight, i) => {
      const blended = (1 - this.morph) * weight + this.morph * to[i];
      const added = of(this.additions, i) + this.smile * (this.#smiling[i] ?? 0);
      return this.gain * (blended + of(this.nudges, i)) + added;
    });
  }

  #startWeights() {
    const { spreads } = this.#set;
    if (this.start === "face") return view.face.weights;
    if (this.start === "mean") return spreads.map(() => 0);
    const normal = normals(Number(this.start.split("-")[1]));
    return spreads.map((spread) => spread * normal());
  }
}
