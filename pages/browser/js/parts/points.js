// On a scatter: the face under the pointer, a ring on the chosen one, and points as thumbnails.

import { cover, overlay } from "../chart-overlay.js";
import { el } from "../dom.js";
import { geometry, markerColours, shownTraces } from "../internals.js";
import { thumbnail } from "../paint.js";
import { chooseFace, onChange, view } from "../view.js";

/** @type {Part} */
export default function (part) {
  const { set, options } = part;
  const faces = Object.assign(el("canvas"), { hidden: !options.thumbnails });
  const ring = el("div", { class: "ef-ring" });
  const area = el("div", { class: "ef-area" }, faces, ring);
  const card = el("div", { class: "ef-card", hidden: "" });
  let drawing = 0;

  const chart = overlay(part, redraw, {
    plotly_hover: ({ points }) => showCard(points[0]),
    plotly_unhover: () => (card.hidden = true),
    plotly_click: ({ points }) => known(points[0]) && chooseFace(points[0].customdata),
    // The layer cannot follow while the axes are being dragged.
    plotly_relayouting: () => (area.hidden = true),
  });
  chart.layer.append(area, card);

  // For a moment after a change of set, the chart may still be the previous set's.
  const known = ({ customdata: index }) => index < set.count;

  function points(axes) {
    return shownTraces(chart.plot).flatMap(({ customdata = [], x, y, meta }) =>
      customdata.map((index, i) => ({ index, x: axes.x(x[i]), y: axes.y(y[i]), ...meta })),
    );
  }

  function redraw() {
    const axes = geometry(chart.plot);
    if (!axes) return;
    area.hidden = false;
    cover(area, axes);
    placeRing();
    if (options.thumbnails) drawFaces(axes);
  }

  function placeRing() {
    const axes = geometry(chart.plot);
    const chosen =
      axes && !view.outside && points(axes).find(({ index }) => index === set.origin(view.index));
    ring.hidden = !chosen;
    if (chosen) ring.style.translate = `${chosen.x}px ${chosen.y}px`;
  }

  async function drawFaces(axes) {
    const turn = ++drawing;
    const inside = ({ x, y }) => x >= 0 && x <= axes.width && y >= 0 && y <= axes.height;
    const shown = points(axes).filter((point) => inside(point) && point.index < set.count);
    const sources = await Promise.all(shown.map(({ index }) => set.thumbnail(index)));
    if (turn !== drawing) return;

    // Larger as fewer are in view, so zooming in shows them better.
    const side = Math.max(16, Math.min(64, Math.sqrt((axes.width * axes.height) / shown.length)));
    const stretch = Math.sqrt(set.width / set.height);
    const width = 0.8 * side * stretch;
    const height = (0.8 * side) / stretch;
    [faces.width, faces.height] = [axes.width, axes.height].map((px) => px * devicePixelRatio);
    const context = faces.getContext("2d");
    context.scale(devicePixelRatio, devicePixelRatio);
    context.imageSmoothingQuality = "high";
    context.lineWidth = 2;
    const colours = markerColours(chart.plot);
    shown.forEach(({ index, x, y, faded }, i) => {
      const box = [x - width / 2, y - height / 2, width, height];
      context.globalAlpha = faded ? 0.2 : 1;
      context.strokeStyle = colours.get(index);
      context.strokeRect(...box);
      context.drawImage(...sources[i], ...box);
    });
  }

  function showCard(point) {
    if (!known(point)) return;
    const index = point.customdata;
    const labels = Object.entries(set.labels).map(([name, values]) => `${name}: ${values[index]}`);
    const lines = labels.map((line) => el("small", {}, line));
    card.replaceChildren(thumbnail(set, index), el("b", {}, set.nameOf(index)), ...lines);
    card.hidden = false;

    const axes = geometry(chart.plot);
    const [x, y] = [axes.left + axes.x(point.x), axes.top + axes.y(point.y)];
    const left = x > chart.plot.clientWidth / 2 ? x - card.offsetWidth - 14 : x + 14;
    const top = Math.min(y - card.offsetHeight / 2, chart.plot.clientHeight - card.offsetHeight);
    card.style.translate = `${Math.max(0, left)}px ${Math.max(0, top)}px`;
  }

  const showChoice = onChange(placeRing);
  return ({ index }) => showChoice(index);
}
