// This is the only script that uses the private names of Streamlit's and Plotly's pages. Each
// function has a test in `tests/pages/test_internals.py`, which fails when an upgrade moves it.

/** Returns the element within which the theme's font and colour scheme apply. */
export const app = () => document.querySelector(".stApp") ?? document.body;

/** Returns the element that scrolls. */
export const scroller = () =>
  document.querySelector('[data-testid="stMain"]') ?? document.scrollingElement;

/** Tells whether an element still waits for its script. `internals.css` hides what follows it. */
export function isStillLoading() {
  const skeleton = '[data-testid="stSkeleton"]';
  const unstarted = '[data-testid="stBidiComponentRegular"] > :not(.ef, [role="alert"])';
  return Boolean(document.querySelector(`${skeleton}, ${unstarted}, .ef[aria-busy]`));
}

/** This selects the toolbar that Plotly shows on a chart. */
export const CHART_TOOLS = ".modebar-container";

/** Returns every chart that Plotly has drawn. */
export const plots = () =>
  [...document.querySelectorAll(".js-plotly-plot")].filter(
    (/** @type {any} */ plot) => plot._fullLayout?.xaxis,
  );

/** Returns the traces that a click in the legend has not hidden. */
export const shownTraces = (plot) => plot.data.filter(({ visible = true }) => visible === true);

/** Lets a swipe over a chart scroll the page, where Plotly would zoom. Taps still reach Plotly. */
export function letChartsScroll() {
  const shieldFromPlotly = (event) =>
    event.target.closest(".js-plotly-plot") && event.stopPropagation();
  addEventListener("touchstart", shieldFromPlotly, { capture: true, passive: true });
}

/** Removes the list roles from the phone's menu, which a screen reader would find broken. */
export function mendMenu() {
  const lists =
    '[data-testid="stSidebarNavItems"]:not([role]), [data-testid="stSidebarNavItems"] li:not([role])';
  for (const element of document.querySelectorAll(lists)) element.setAttribute("role", "none");
}
