// Holds what the map shows: its axes, colours, zoom and pointer. All of its parts share this.

import { waitVisibly } from "../../browser/js/delays.js";
import { cloudOf } from "../../browser/js/map/cloud.js";
import { keepInLink, redraw } from "../../browser/js/view.js";

/**
 * @typedef {object} MapOptions from `scatter_view.py`
 * @property {MapLink} linked
 * @property {number[]} usualAxes
 * @property {string | null} usualColour
 * @property {LabelShares[]} rows
 * @property {string} sentence
 * @property {boolean} hasServer
 * @property {boolean} hasRelitFaces
 *
 * @typedef {object} MapLink what the link asks for, with 0 or "" where it says nothing
 * @property {number} x
 * @property {number} y
 * @property {string} colour
 * @property {Record<string, string>} picks by label, the picked group, counted from 1
 * @property {string} thumbnails
 * @property {string} both
 * @property {string} zoom
 */

const states = new WeakMap();
// The choices outlive the view and the set. Null or "" stands for the set's usual one.
const UNCHOSEN = {
  x: null,
  y: null,
  colour: "",
  picks: {},
  thumbnails: "",
  both: false,
  zoom: null,
};
const chosen = { ...UNCHOSEN };
let lastLink = "";
let lastSet = null;

/**
 * Returns the one state of all the parts that were started with these options.
 * @param {DataSet} set
 * @param {MapOptions} options
 */
export function mapStateOf(set, options, signal) {
  if (!states.has(options)) states.set(options, load(set, options, signal));
  return states.get(options);
}

/**
 * @param {DataSet} set
 * @param {MapOptions} options
 */
async function load(set, options, signal) {
  if (lastSet && set !== lastSet) Object.assign(chosen, { zoom: null, picks: {} });
  lastSet = set;
  takeLink(options.linked);
  const state = new MapState(set, options, await set.file("colourings-0.json"));
  await state.loadCloud();
  if (!signal.aborted) keepInLink(() => state.link, signal);
  return state;
}

/**
 * Applies the link's choices, the first time only. Every later run of the page sends them again.
 * @param {MapLink} link
 */
function takeLink({ x, y, colour, picks, thumbnails, both, zoom }) {
  const picked = Object.entries(picks).filter(([, pick]) => Number(pick));
  const link = JSON.stringify([x, y, colour, picked, thumbnails, both, zoom]);
  const isEmpty = !(x || y || colour || picked.length || thumbnails || both || zoom);
  if (link === lastLink || isEmpty) return;
  lastLink = link;
  const [factor, ...centre] = zoom.split("_").map(Number);
  Object.assign(chosen, { x, y, colour, thumbnails, both: both === "1" });
  chosen.picks = Object.fromEntries(picked.map(([label, pick]) => [label, Number(pick) - 1]));
  chosen.zoom = factor > 1 ? { factor, centre } : null;
}

class MapState {
  cloud = null; // stays until that of the next axes has arrived
  pointer = null;
  #set;
  /** @type {MapOptions} */
  #options;
  #members = new WeakMap(); // by colouring, the points of each group

  constructor(set, options, colourings) {
    this.#set = set;
    this.#options = options;
    this.chosen = chosen;
    this.colourings = colourings;
    this.people = colourings.find(({ isMain }) => isMain);
    this.light = this.#named("lighting") ?? this.#named("brightness");
    this.usualColouring =
      this.#named(options.usualColour) ?? colourings.find(({ groups }) => groups);
  }

  get axes() {
    const usual = this.#options.usualAxes;
    return [chosen.x, chosen.y].map((axis, i) =>
      axis && axis <= this.#set.rank ? axis : usual[i],
    );
  }

  /** This is undefined for a set without labels, until brightness is chosen. */
  get colouring() {
    return this.#named(chosen.colour) ?? this.usualColouring;
  }

  get canCompare() {
    return this.people?.name === "subject" && Boolean(this.light);
  }

  /** Returns the colouring of each panel. */
  get panels() {
    return chosen.both && this.canCompare ? [this.people, this.light] : [this.colouring];
  }

  /** Returns the number of the group that is picked out in the colouring, or null. */
  get picked() {
    const group = chosen.picks[this.colouring?.name];
    return group < this.colouring?.groups?.length ? group : null;
  }

  /**
   * Returns the points that stand out: those of the person at the pointer, or else of the picked
   * group.
   */
  get lit() {
    const point = this.pointer?.point ?? null;
    if (point !== null && this.people)
      return this.#pointsOf(this.people, this.people.groupOf[point]);
    return this.picked === null ? null : this.#pointsOf(this.colouring, this.picked);
  }

  /** Returns the place of a face of the set, or null if it has no point. */
  placeOf(index) {
    return this.cloud.places[this.cloud.faces.indexOf(this.#set.origin(index))] ?? null;
  }

  change({ pointer = this.pointer, ...choices }) {
    this.pointer = pointer;
    Object.assign(chosen, choices);
    redraw();
  }

  pick(group) {
    this.change({ picks: { ...chosen.picks, [this.colouring.name]: group ?? undefined } });
  }

  setAxes([x, y]) {
    this.change({ x, y, zoom: null });
    this.loadCloud();
  }

  reset() {
    this.change(UNCHOSEN);
    this.loadCloud();
  }

  async loadCloud() {
    const { axes } = this;
    const cloud = await waitVisibly(this, "the map", cloudOf(this.#set, axes));
    if (String(axes) !== String(this.axes)) return;
    Object.assign(this, { cloud, pointer: null });
    redraw();
  }

  get link() {
    const { usualAxes } = this.#options;
    const [x, y] = this.axes.map((axis, i) => (axis === usualAxes[i] ? null : axis));
    const { colouring, picked } = this;
    return {
      colour: colouring === this.usualColouring ? null : colouring.name,
      [`pick-${colouring?.name}`]: picked === null ? null : picked + 1,
      ...{ x, y, thumbnails: chosen.thumbnails || null, both: this.panels[1] ? 1 : null },
      zoom: chosen.zoom && zoomInWords(chosen.zoom),
    };
  }

  #named(name) {
    return this.colourings.find((colouring) => colouring.name === name);
  }

  #pointsOf(colouring, group) {
    if (!this.#members.has(colouring)) {
      const members = colouring.groups.map(() => []);
      for (const [point, its] of colouring.groupOf.entries()) members[its].push(point);
      this.#members.set(colouring, members);
    }
    return this.#members.get(colouring)[group];
  }
}

function zoomInWords({ factor, centre }) {
  return [factor, ...centre].map((value) => Number(value.toFixed(2))).join("_");
}
