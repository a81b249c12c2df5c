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
export const plots = () =>
  [...document.querySelectorAll(".js-plotly-plot")].filter(
    (/** @type {any} */ plot) => plot._fullLayout?.xaxis,
  );

/** Those that a click in the legend has not hidden. */
export const shownTraces = (plot) => plot.data.filter(({ visible = true }) => visible === true);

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
