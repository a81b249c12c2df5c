// Lets a part draw on top of one of Streamlit's Plotly charts.

import { el } from "./dom.js";
import { plotOf } from "./internals.js";

const THEME = ["--st-primary-color", "--st-background-color", "--st-border-color"];

/**
 * Keeps a layer over the chart whose key is `options.chart`. Streamlit builds a chart late,
 * and again whenever its figure changes; each time, `listeners` are bound to its Plotly events.
 * `redraw` is called whenever the axes may have moved.
 */
export function overlay({ root, options, signal }, redraw, listeners) {
  const result = { layer: el("div", { class: "ef ef-overlay" }), plot: null };
  const refresh = () => {
    // Streamlit gives its colours to components only, and the layer lives outside of one.
    const theme = getComputedStyle(root);
    for (const name of THEME) result.layer.style.setProperty(name, theme.getPropertyValue(name));
    redraw();
  };
  const events = Object.entries({ ...listeners, plotly_afterplot: refresh });
  let emitter = null;

  const unbind = () => {
    for (const event of events) result.plot?.removeListener?.(...event);
  };
  const bind = () => {
    const plot = plotOf(options.chart);
    if (!plot || (plot.on === emitter && result.layer.parentNode === plot)) return;
    unbind();
    [result.plot, emitter] = [plot, plot.on];
    for (const event of events) plot.on(...event);
    plot.style.position = "relative"; // or in Fullscreen, the layer would cover the whole screen
    plot.append(result.layer);
    refresh();
  };

  const observer = new MutationObserver(bind);
  observer.observe(document.body, { childList: true, subtree: true });
  signal.addEventListener("abort", () => {
    observer.disconnect();
    unbind();
    result.layer.remove();
  });
  queueMicrotask(bind);
  return result;
}

export function cover(element, { left, top, width, height }) {
  element.style.cssText = `left:${left}px; top:${top}px; width:${width}px; height:${height}px`;
}
