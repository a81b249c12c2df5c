// Shows the face at the pointer. Without a pointer, it is the face at the chosen photo's place.

import { pointerFace } from "../../browser/js/map/pointer-face.js";
import { mapStateOf } from "./map-state.js";

/** @type {Part<import("./map-state.js").MapOptions>} */
export default async function ({ root, set, options, signal }) {
  const map = await mapStateOf(set, options, signal);
  const show = pointerFace(root, set);
  return ({ index, face }) => {
    const { cloud, pointer } = map;
    if (pointer) return show(cloud.axes, pointer.place, cloud.faces[pointer.point]);
    const own = cloud.axes.map((axis) => face.weights[axis - 1]);
    show(cloud.axes, map.placeOf(index) ?? own, index);
  };
}
