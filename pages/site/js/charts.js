// Draws Plotly's charts in the page's colours.

import { waitVisibly } from "../../browser/js/delays.js";
import { el } from "../../browser/js/dom.js";
import { download } from "../../browser/js/network.js";

const dark = matchMedia("(prefers-color-scheme: dark)");
let loading = null;

/** Returns the way to stop it. */
export function showChart(element, site) {
  const controller = new AbortController();
  start(element, site, controller.signal);
  return () => controller.abort();
}

async function start(element, site, signal) {
  loading ??= download(site.plotly, "text").then((text) =>
    document.head.append(el("script", {}, text)),
  );
  const plot = element.firstChild ?? element.appendChild(el("div", { style: "height: 100%" }));
  const needed = Promise.all([download(element.dataset.plot, "json"), loading]);
  const [stored] = await waitVisibly(element, "a chart", needed);
  if (signal.aborted) return;

  function draw() {
    const figure = structuredClone(stored);
    const layout = { ...figure.layout, template: { layout: theme() } };
    globalThis.Plotly.react(plot, figure.data, layout, {
      ...site.chartConfig,
      responsive: true,
      ...(innerWidth < 700 && { displayModeBar: false }),
    });
  }
  draw();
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
