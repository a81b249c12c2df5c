// Shows the map, or two of them side by side, each with its title and its key.

import { el } from "../../browser/js/dom.js";
import { MapPanel } from "../../browser/js/map/panel.js";
import { chooseFace, onChange } from "../../browser/js/view.js";
import { isInColour, keyOf, markersOf } from "./colours.js";
import { mapStateOf } from "./map-state.js";

/** Tells whether to draw faces. By default, that is where colours could not tell groups apart. */
export function hasThumbnails({ chosen }, colouring) {
  return chosen.thumbnails ? chosen.thumbnails === "1" : !isInColour(colouring);
}

/** @type {Part<import("./map-state.js").MapOptions>} */
export default async function ({ root, set, options, signal }) {
  const map = await mapStateOf(set, options, signal);
  const sides = [0, 1].map(() => side(set, map, signal));
  const arrange = onChange((count) => {
    root.replaceChildren(...sides.slice(0, count).map(({ element }) => element));
    root.parentElement.classList.toggle("ef-side-by-side", count > 1);
  });
  return ({ index }) => {
    const { panels, cloud } = map;
    arrange(panels.length);
    const [x, y] = cloud.axes;
    const name = set.say(`Faces placed by weights ${x} and ${y}`);
    if (root.dataset.caption !== name) root.dataset.caption = name;
    for (const [i, colouring] of panels.entries()) sides[i].show(colouring, name, index);
  };
}

function side(set, map, signal) {
  const panel = new MapPanel(set, signal, (changes) => map.change(changes), chooseFace);
  const key = el("div", { class: "ef-map-key" });
  const head = el("div", { class: "ef-map-head" }, key, panel.zoomButtons);
  let markers = null;

  const colour = onChange((colouring, picked) => {
    markers = markersOf(colouring, map.cloud.faces.length);
    const pick = (group) => {
      map.change({ colour: colouring.name });
      map.pick(group === picked ? null : group);
    };
    const entries = keyOf(colouring, pick);
    const focused = [...key.children].indexOf(document.activeElement);
    for (const [group, entry] of entries.entries())
      if (entry.type) entry.ariaPressed = String(group === picked);
    const isNamed = picked !== null && !entries[picked]?.type;
    const title = colouring
      ? `${colouring.title}${isNamed ? `: ${colouring.groups[picked]}` : ""}`
      : "";
    const canPoint = colouring?.isMain && !entries.length && !isNamed;
    const hint = canPoint
      ? set.say(`Point at a photo to see all photos of that ${colouring.name}.`)
      : "";
    key.replaceChildren(el("b", {}, title), ...entries, el("small", { class: "ef-aside" }, hint));
    key.children[focused]?.focus();
  });

  function show(colouring, name, index) {
    colour(colouring, colouring === map.colouring ? map.picked : null);
    const { cloud, pointer, lit, chosen } = map;
    panel.show({
      ...{ cloud, name, markers, pointer, lit, zoom: chosen.zoom, ring: map.placeOf(index) },
      hasThumbnails: hasThumbnails(map, colouring),
    });
  }
  return { element: el("div", {}, head, panel.element), show };
}
