// A figure of the page as a file for a slide: PNG if it holds pictures, and otherwise SVG.

import { credit, FONT, wrapped } from "./captions.js";
import { el, save, svg } from "./dom.js";
import { paint, traced } from "./tracing.js";

const SAVED_WIDTH = 1920; // pixels
// On screen, in CSS pixels. A wider figure is narrowed first, or its type would be small on a slide.
const NARROWEST = 520;
const WIDEST = 880;
const MARGIN = 18;
const RELAYOUT = 500; // ms, in which a chart follows its container

/** `colours` is an element that has the theme's. */
export async function saveFigure(figure, container, colours) {
  const { maxWidth } = container.style;
  if (container.clientWidth > WIDEST) {
    container.style.maxWidth = `${WIDEST}px`;
    await new Promise((done) => setTimeout(done, RELAYOUT));
  }
  const title = titleOf(figure);
  const drawing = framed(
    traced(figure),
    figure.querySelector("h3") ? "" : title,
    credit(figure),
    colours,
  );
  container.style.maxWidth = maxWidth;

  const words = title.toLowerCase().match(/[\p{L}\d]+/gu) ?? [];
  const name = ["eigenfaces", ...words.slice(0, 8)].join("-");
  const file = new Blob([new XMLSerializer().serializeToString(drawing)], {
    type: "image/svg+xml",
  });
  if (drawing.querySelector("image")) save(await asPng(file), `${name}.png`);
  else save(file, `${name}.svg`);
}

/** The figure's own words for itself, or else the page's last heading before it. */
function titleOf(figure) {
  const isBefore = (it) => it.compareDocumentPosition(figure) & Node.DOCUMENT_POSITION_FOLLOWING;
  const before = (kind) => [...document.querySelectorAll(kind)].filter(isBefore).at(-1);
  return (
    figure.dataset.caption ??
    figure.closest("[aria-label]:not([role=tabpanel])")?.getAttribute("aria-label") ??
    (figure.querySelector("h3") ?? before("h3:not(.ef h3)"))?.textContent ??
    figure.querySelector("svg[aria-label]")?.getAttribute("aria-label") ??
    before(".st-key-lead")?.textContent ??
    document.title
  );
}

function framed({ shapes, box }, title, source, colours) {
  const theme = getComputedStyle(colours);
  const inner = Math.max(box.width, NARROWEST);
  const width = inner + 2 * MARGIN;
  let y = MARGIN;
  const write = (text, size, weight) =>
    wrapped(text, `${weight} ${size}px ${FONT}`, inner).map((line) => {
      y += 1.25 * size;
      const look = { "font-size": size, "font-weight": weight, ...paint("fill", theme.color) };
      return svg("text", { x: MARGIN, y: y - 0.3 * size, ...look }, line);
    });
  const above = write(title, inner / 36, "bold");
  y += title ? MARGIN / 2 : 0;
  const transform = `translate(${(width - box.width) / 2 - box.x} ${y - box.y})`;
  y += box.height + MARGIN / 2;
  const below = write(source, inner / 68, "normal");
  const height = y + MARGIN / 2;
  const size = { width: SAVED_WIDTH, height: Math.ceil((SAVED_WIDTH * height) / width) };
  const ground = paint("fill", theme.getPropertyValue("--st-background-color"));
  return svg(
    "svg",
    { ...size, viewBox: `0 0 ${width} ${height}`, "font-family": FONT },
    svg("rect", { y: -1, width, height: height + 2, ...ground }),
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
