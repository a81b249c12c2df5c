// Places the face on show among the set's faces, on a map of two weights.

import { el } from "../../browser/js/dom.js";
import { cloudOf } from "../../browser/js/map/cloud.js";
import { GREY } from "../../browser/js/map/painting.js";
import { MapPanel } from "../../browser/js/map/panel.js";
import { pointerFace } from "../../browser/js/map/pointer-face.js";
import { onChange, redraw } from "../../browser/js/view.js";

const ORIGIN = [0, 0];

/** @type {Part<{ axes: number[] }>} */
export default async function ({ root, set, options: { axes }, signal }) {
  const cloud = await cloudOf(set, axes);
  const name = "This face among the set’s, by two weights";
  const markers = cloud.faces.map(() => GREY);
  const shown = { cloud, name, markers, hasThumbnails: true, lit: null };
  const chosen = { zoom: null, pointer: null, ring: null };
  const panel = new MapPanel(set, signal, (changes) => {
    Object.assign(chosen, changes);
    redraw();
  });
  const beside = el("div");
  const showFace = pointerFace(beside, set);
  root.dataset.caption = name;
  root.append(el("div", {}, panel.zoomButtons, panel.element), beside);

  const place = onChange(({ weights, depth }) => {
    chosen.ring = Math.max(...axes) <= depth ? axes.map((axis) => weights[axis - 1]) : null;
  });
  return ({ face }) => {
    place(face);
    panel.show({ ...shown, ...chosen });
    const { pointer, ring } = chosen;
    showFace(axes, pointer?.place ?? ring ?? ORIGIN, cloud.faces[pointer?.point]);
  };
}
