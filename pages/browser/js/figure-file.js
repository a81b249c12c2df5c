// A figure of the page as a file for a slide: PNG if it holds pictures, and otherwise SVG.

import { credit, FONT, wrapped } from "./captions.js";
import { el, save, svg } from "./dom.js";
import { nameIn } from "./in-words.js";
import { traced } from "./tracing.js";

const SAVED_WIDTH = 1920; // pixels
// On screen, in CSS pixels. A wider figure is narrowed first, or its type would be small on a slide.
const NARROWEST = 520;
const WIDEST = 880;
const MARGIN = 18;
const INK = "#262626";
const GROUND = 23; // the level of the dark theme's background
const GREY_WITHIN = 24; // levels between a colour's channels
const RELAYOUT = 500; // ms, in which a chart follows its container

/** A chart's `container` is the element that it fills. Any other figure is its own. */
export async function saveFigure(figure, container) {
  const isChart = container !== figure;
  const { minWidth, maxWidth } = container.style;
  if (isChart || container.clientWidth > WIDEST) {
    // On a phone, a chart has no room for all of its legend.
    container.style.minWidth = container.style.maxWidth = `${WIDEST}px`;
    if (isChart) globalThis.Plotly.Plots.resize(figure);
    await new Promise((done) => setTimeout(done, RELAYOUT));
  }
  const title = titleOf(figure);
  const hasItsTitle = title === figure.querySelector("h3")?.textContent;
  const drawing = framed(tracedInLight(figure, isChart), hasItsTitle ? "" : title, credit(figure));
  Object.assign(container.style, { minWidth, maxWidth });
  if (isChart) globalThis.Plotly.Plots.resize(figure);

  const words = title.toLowerCase().match(/[\p{L}\d]+/gu) ?? [];
  const name = ["eigenfaces", ...words.slice(0, 8)].join("-");
  const file = new Blob([new XMLSerializer().serializeToString(drawing)], {
    type: "image/svg+xml",
  });
  if (drawing.querySelector("image")) save(await asPng(file), `${name}.png`);
  else save(file, `${name}.svg`);
}

/** Slides and paper are light, whatever the screen is. The visitor sees nothing of this. */
function tracedInLight(figure, isChart) {
  const isDark = Number(getComputedStyle(figure).color.match(/\d+/)[0]) > 127;
  figure.classList.add(isChart ? "ef-saving-chart" : "ef-saving");
  const result = traced(figure);
  figure.classList.remove("ef-saving-chart", "ef-saving");
  if (isChart && isDark) invertGreys(result.shapes);
  return result;
}

/** Plotly writes its colours into each shape, where no style sheet reaches them. */
function invertGreys(shapes) {
  for (const shape of shapes.querySelectorAll("*")) {
    for (const name of ["fill", "stroke"]) {
      const colour = shape.getAttribute(name)?.match(/^rgba?\((.*)\)$/);
      const [r, g, b, alpha = 1] = colour?.[1].split(",").map(Number) ?? [];
      const isGrey = Math.max(r, g, b) - Math.min(r, g, b) < GREY_WITHIN;
      // The dark theme's ground is a little lighter than black, and must become white.
      const level = Math.min(255, Math.round(GROUND + 255 - g));
      if (!isGrey) continue;
      shape.setAttribute(name, `rgb(${level},${level},${level})`);
      if (alpha < 1) shape.setAttribute(`${name}-opacity`, alpha);
    }
  }
}

/** The figure's own words for itself, or else the page's last heading before it. */
function titleOf(figure) {
  const isBefore = (it) => it.compareDocumentPosition(figure) & Node.DOCUMENT_POSITION_FOLLOWING;
  const before = (kind) => [...document.querySelectorAll(kind)].filter(isBefore).at(-1);
  return nameIn(
    figure.dataset.caption ??
      figure.closest("[aria-label]:not([role=tabpanel])")?.getAttribute("aria-label") ??
      (figure.querySelector("h3") ?? before("h3:not(.ef h3)"))?.textContent ??
      figure.querySelector("svg[aria-label]")?.getAttribute("aria-label") ??
      before(".st-key-lead")?.textContent ??
      document.title,
  );
}

function framed({ shapes, box }, title, source) {
  const inner = Math.max(box.width, NARROWEST);
  const width = inner + 2 * MARGIN;
  let y = MARGIN;
  const write = (text, size, weight) =>
    wrapped(text, `${weight} ${size}px ${FONT}`, inner).map((line) => {
      y += 1.25 * size;
      const look = { "font-size": size, "font-weight": weight, fill: INK };
      return svg("text", { x: MARGIN, y: y - 0.3 * size, ...look }, line);
    });
  const above = write(title, inner / 36, "bold");
  y += title ? MARGIN / 2 : 0;
  const transform = `translate(${(width - box.width) / 2 - box.x} ${y - box.y})`;
  y += box.height + MARGIN / 2;
  const below = write(source, inner / 68, "normal");
  const height = y + MARGIN / 2;
  const size = { width: SAVED_WIDTH, height: Math.ceil((SAVED_WIDTH * height) / width) };
  return svg(
    "svg",
    { ...size, viewBox: `0 0 ${width} ${height}`, "font-family": FONT },
    svg("rect", { y: -1, width, height: height + 2, fill: "#fff" }),
    ...above,
    svg("g", { transform }, shapes),
    ...below,
  );
}

async function asPng(file) {
  const image = el("img", { src: URL.createObjectURL(file) });
  await image.decode();
  const canvas = el("canvas", { width: image.width, height: image.height });
  canvas.getContext("2d").drawImage(image, 0, 0);
  URL.revokeObjectURL(image.src);
  return new Promise((done) => canvas.toBlob(done));
}
