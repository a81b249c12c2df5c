// Lets the visitor choose what the map's colours show, who is picked out, and how it is drawn.

import { checkbox, menu, toolbar } from "../../browser/js/controls.js";
import { button } from "../../browser/js/dom.js";
import { onChange } from "../../browser/js/view.js";
import { hasThumbnails } from "./map-panels.js";
import { mapStateOf } from "./map-state.js";

/** @type {Part<import("./map-state.js").MapOptions>} */
export default async function ({ root, set, options, signal }) {
  const map = await mapStateOf(set, options, signal);
  const colour = menu("Colour by", (name) => map.change({ colour: name, both: false }));
  const unlabelled = map.usualColouring ? [] : [["", "Nothing"]];
  colour.fill([...unlabelled, ...map.colourings.map(({ name, title }) => [name, title])]);
  const pick = menu("Pick out", (group) => map.pick(group === "all" ? null : Number(group)));
  const thumbnails = checkbox(set.say("Draw points as faces"), (isOn) =>
    map.change({ thumbnails: isOn ? "1" : "0" }),
  );
  const both = checkbox("Subject beside lighting", (isOn) => map.change({ both: isOn }));
  both.hidden = !map.canCompare;
  const reset = button("Reset", () => map.reset(), { "aria-label": "Reset this view" });
  root.append(toolbar(colour, pick, thumbnails, both, reset));

  const showGroups = onChange((colouring) => {
    const groups = colouring?.groups ?? [];
    pick.fill([["all", "Show all"], ...groups.entries()]);
    pick.hidden = !groups.length;
    colour.show(colouring?.name ?? "");
  });
  return () => {
    showGroups(map.colouring);
    pick.show(map.picked ?? "all");
    thumbnails.show(hasThumbnails(map, map.panels[0]));
    both.show(map.chosen.both);
  };
}
