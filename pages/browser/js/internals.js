// All that our scripts need of Streamlit's and Plotly's pages beyond their documented interfaces.
// Each function has a test in `tests/pages/test_internals.py`, which fails when an upgrade moves it.

/** The element within which the theme's font and colour scheme apply. */
export const app = () => document.querySelector(".stApp") ?? document.body;

/** The element that scrolls. */
export const scroller = () =>
  document.querySelector('[data-testid="stMain"]') ?? document.scrollingElement;

/** Whether an element still waits for its script. `internals.css` hides what follows such a one. */
export function isStillLoading() {
  const skeleton = '[data-testid="stSkeleton"]';
  const unstarted = '[data-testid="stBidiComponentRegular"] > :not(.ef, [role="alert"])';
  return Boolean(document.querySelector(`${skeleton}, ${unstarted}, .ef[aria-busy]`));
}

/** The toolbar that Plotly shows on a chart. */
export const CHART_TOOLS = ".modebar-container";

/** Every chart that Plotly has drawn. */
export const plots = () => [...document.querySelectorAll(".js-plotly-plot")].filter(geometry);

/** The chart with this key, once Plotly has drawn it. */
export function plotOf(key) {
  const plot = /** @type {any} */ (document.querySelector(`.st-key-${key} .js-plotly-plot`));
  return plot?.on && geometry(plot) ? plot : null;
}

/** The plotting area and the way from data to pixels. Plotly has no public call for either. */
export function geometry(plot) {
  if (!plot?._fullLayout?.xaxis) return null;
  const { xaxis, yaxis } = plot._fullLayout;
  return {
    left: xaxis._offset,
    top: yaxis._offset,
    width: xaxis._length,
    height: yaxis._length,
    x: (value) => xaxis.d2p(value),
    y: (value) => yaxis.d2p(value),
  };
}

/** Change one trace. The Plotly within Streamlit makes itself a global, as the site's does. */
export function restyle(plot, place, changes) {
  const lists = Object.entries(changes).map(([name, value]) => [name, [value]]);
  return globalThis.Plotly.restyle(plot, Object.fromEntries(lists), [place]);
}

/** Those that a click in the legend has not hidden. */
export const shownTraces = (plot) => plot.data.filter(({ visible = true }) => visible === true);

/** The colour that Plotly gave each face's marker. */
export function markerColours(plot) {
  const markers = [...plot.querySelectorAll(".scatterlayer .point")];
  const faces = shownTraces(plot).flatMap(({ customdata = [] }) => customdata);
  return new Map(faces.map((index, i) => [index, markers[i]?.style.fill]));
}

/** Plotly would take a swipe for a zoom. Taps still reach it, as clicks. */
export function letChartsScroll() {
  const keep = (event) => event.target.closest(".js-plotly-plot") && event.stopPropagation();
  addEventListener("touchstart", keep, { capture: true, passive: true });
}

/** The phone's menu has its items in wrappers, so that a screen reader would meet a broken list. */
export function mendMenu() {
  const lists =
    '[data-testid="stSidebarNavItems"]:not([role]), [data-testid="stSidebarNavItems"] li:not([role])';
  for (const element of document.querySelectorAll(lists)) element.setAttribute("role", "none");
}
