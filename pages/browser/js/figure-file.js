// Saves a figure of the page for a slide: as PNG if it holds pictures, and otherwise as SVG.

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

const beingLaidOut = new WeakSet();

/** Saves a figure as a file. `container` is the element that a chart fills, or else the figure. */
export async function saveFigure(figure, container) {
  // A second click would take the width for saving as the one to go back to.
  if (beingLaidOut.has(figure)) return;
  beingLaidOut.add(figure);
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
  const tracing = tracedInLight(figure, isChart);
  const { drawing, toFile } = framed(tracing, hasItsTitle ? "" : title, credit(figure));
  Object.assign(container.style, { minWidth, maxWidth });
  if (isChart) globalThis.Plotly.Plots.resize(figure);
  beingLaidOut.delete(figure);

  const words = title.toLowerCase().match(/[\p{L}\d]+/gu) ?? [];
  const name = ["eigenfaces", ...words.slice(0, 8)].join("-");
  if (tracing.pictures.length) save(await asPng(drawing, tracing.pictures, toFile), `${name}.png`);
  else save(asSvg(drawing), `${name}.svg`);
}

/**
 * Traces a figure in the light theme, because slides and paper are light. The visitor does not see
 * the theme change.
 */
function tracedInLight(figure, isChart) {
  const isDark = Number(getComputedStyle(figure).color.match(/\d+/)[0]) > 127;
  // A canvas that is drawn for the screen's pixels can draw itself finer meanwhile.
  const tell = (detail) => document.dispatchEvent(new CustomEvent("eigenfaces-saving", { detail }));
  figure.classList.toggle("ef-saving", !isChart);
  tell(true);
  const result = traced(figure);
  figure.classList.remove("ef-saving");
  tell(false);
  if (isChart && isDark) invertGreys(result.shapes);
  return result;
}

/** Inverts the greys of a Plotly chart, whose colours no style sheet can reach. */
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

/** Returns the figure's own title, or else the last heading before it. */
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

/** Returns the drawing with its title and source, and the matrix from the window to its pixels. */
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
  const shift = [(width - box.width) / 2 - box.x, y - box.y];
  y += box.height + MARGIN / 2;
  const below = write(source, inner / 68, "normal");
  const height = y + MARGIN / 2;
  const size = { width: SAVED_WIDTH, height: Math.ceil((SAVED_WIDTH * height) / width) };
  const drawing = svg(
    "svg",
    { ...size, viewBox: `0 0 ${width} ${height}`, "font-family": FONT },
    svg("rect", { y: -1, width, height: height + 2, fill: "#fff" }),
    ...above,
    svg("g", { transform: `translate(${shift})` }, shapes),
    ...below,
  );
  return { drawing, toFile: new DOMMatrix().scale(SAVED_WIDTH / width).translate(...shift) };
}

function asSvg(drawing) {
  return new Blob([new XMLSerializer().serializeToString(drawing)], { type: "image/svg+xml" });
}

/** Paints three layers: the shapes under the pictures, the pictures, and the shapes over them. */
async function asPng(drawing, pictures, toFile) {
  const [width, height] = ["width", "height"].map((side) => drawing.getAttribute(side));
  const canvas = el("canvas", { width, height });
  const context = canvas.getContext("2d");
  const paintShapes = async (isOver) => {
    drawing.setAttribute("visibility", isOver ? "hidden" : "visible");
    for (const group of drawing.querySelectorAll(".over"))
      group.setAttribute("visibility", isOver ? "visible" : "hidden");
    const image = el("img", { src: URL.createObjectURL(asSvg(drawing)) });
    await image.decode();
    context.drawImage(image, 0, 0);
    URL.revokeObjectURL(image.src);
  };

  await paintShapes(false);
  for (const { image, box, clips, opacity, isSmooth } of pictures) {
    context.save();
    context.setTransform(toFile);
    for (const clip of clips) {
      context.beginPath();
      context.rect(clip.x, clip.y, clip.width, clip.height);
      context.clip();
    }
    context.globalAlpha = opacity;
    context.imageSmoothingEnabled = isSmooth;
    context.imageSmoothingQuality = "high";
    context.drawImage(image, box.x, box.y, box.width, box.height);
    context.restore();
  }
  await paintShapes(true);
  return new Promise((done) => canvas.toBlob(done));
}
