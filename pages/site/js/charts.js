// Plotly's charts, in the page's colours.
//
// A chart may name a script (`OnSite` in `blocks.py`). Its `adjust(figure, facts, view, choices)`
// changes the stored figure, and its `dependsOn(view, facts)` says when to do that again.

import { el } from "../../browser/js/dom.js";
import { importScript } from "../../browser/js/host.js";
import { awaited, download } from "../../browser/js/network.js";
import { onChange, view, watch } from "../../browser/js/view.js";

const dark = matchMedia("(prefers-color-scheme: dark)");
let loading = null;

/** Returns the way to stop it. */
export function showChart(element, shown, site) {
  const controller = new AbortController();
  start(element, shown, site, controller.signal);
  return () => controller.abort();
}

async function start(element, shown, site, signal) {
  const about = JSON.parse(element.dataset.plot);
  loading ??= download(site.plotly, "text").then((text) =>
    document.head.append(el("script", {}, text)),
  );
  const plot = element.firstChild ?? element.appendChild(el("div", { style: "height: 100%" }));
  const [stored, script, facts] = await awaited(
    element,
    "a chart",
    Promise.all([
      download(about.figure, "json"),
      about.script && importScript(about.script),
      about.script && download(about.facts, "json"),
      loading,
    ]),
  );
  if (signal.aborted) return;

  async function draw() {
    if (script && !view.face) return;
    const figure = structuredClone(stored);
    await awaited(element, "a chart", script?.adjust(figure, facts, view, shown));
    if (signal.aborted) return;
    const layout = { ...figure.layout, template: { layout: theme() } };
    globalThis.Plotly.react(plot, figure.data, layout, {
      ...site.chartConfig,
      responsive: true,
      ...(innerWidth < 700 && { displayModeBar: false }),
    });
  }
  const redraw = onChange(draw);
  watch(() => (!script || view.face) && redraw(script?.dependsOn(view, facts)), null, signal);
  dark.addEventListener("change", draw, { signal });
}

function theme() {
  const { color, fontFamily } = getComputedStyle(document.body);
  const axis = { gridcolor: "#8883", zerolinecolor: "#8886", automargin: true };
  return {
    font: { color, family: fontFamily },
    paper_bgcolor: "#0000",
    plot_bgcolor: "#0000",
    modebar: { bgcolor: "#0000", color: "#888" },
    xaxis: { ...axis, showgrid: false },
    yaxis: axis,
  };
}
