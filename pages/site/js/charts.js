// Plotly's charts, in the page's colours, with what a figure `follows` filled in.

import { el } from "../../browser/js/dom.js";
import { download } from "../../browser/js/face-set.js";
import { onChange, watch } from "../../browser/js/view.js";
import { column } from "./columns.js";

const dark = matchMedia("(prefers-color-scheme: dark)");
let loading = null;

const FOLLOWERS = {
  /** Any two eigenfaces, for a scatter that was computed with one pair. */
  async axes({ data, layout }, { set }, shown) {
    for (const axis of ["x", "y"]) {
      const [title, weights] = await column(set, Math.min(shown[axis], set.rank) - 1);
      layout[`${axis}axis`].title.text = title;
      for (const trace of data)
        trace[axis] = (trace.customdata ?? []).map((index) => weights[index]);
    }
  },
  errors({ data, layout }, { face }) {
    data[0].y = face.errors.map((error) => (error || layout.yaxis.type !== "log" ? error : null));
  },
};

/** Returns the way to stop it. */
export function showChart(element, shown, site) {
  const { figure: address, follows } = JSON.parse(element.dataset.plot);
  loading ??= download(site.plotly, "text").then((text) =>
    document.head.append(el("script", {}, text)),
  );
  const [arriving, controller] = [download(address, "json"), new AbortController()];
  const plot = element.firstChild ?? element.appendChild(el("div", { style: "height: 100%" }));
  let last = null;

  async function draw(view = last) {
    last = view;
    const figure = structuredClone((await Promise.all([arriving, loading]))[0]);
    await FOLLOWERS[follows]?.(figure, view, shown);
    if (controller.signal.aborted) return;
    const layout = { ...figure.layout, template: { layout: theme() } };
    globalThis.Plotly.react(plot, figure.data, layout, {
      ...site.chartConfig,
      responsive: true,
      ...(innerWidth < 700 && { displayModeBar: false }),
    });
  }
  const redraw = onChange((_, view) => draw(view));
  watch(
    (view) => view.face && redraw(follows === "axes" ? view.set : follows && view.face, view),
    null,
    controller.signal,
  );
  dark.addEventListener("change", () => last && draw(), { signal: controller.signal });
  return () => controller.abort();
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
