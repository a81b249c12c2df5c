// On the static site, applies a chart's settings, which the app leaves to its server.
// It is the twin of `scatter_figure.scatter` and `error_figure.curves`; `payloads.py` has the facts.

const columnFiles = new WeakMap(); // by set

/** What in the view the chart must be drawn again for. */
export const dependsOn = (view, facts) => (facts.isOfFace ? view.face : view.set);

export async function adjust(figure, facts, view, choices) {
  if (facts.kind === "curve") return adjustCurve(figure, facts, view.face, choices.log === "1");
  const picked = facts.groups?.[choices[facts.pick] - 1];
  if (picked) pickOut(figure, picked, facts.faded);
  for (const axis of ["x", "y"]) {
    const [title, weights] = await column(view.set, choices[axis] - 1, facts.perFile);
    figure.layout[`${axis}axis`].title.text = title;
    for (const trace of figure.data) trace[axis] = trace.customdata.map((index) => weights[index]);
  }
}

function adjustCurve({ data, layout }, { isOfFace, logAxis }, face, isLog) {
  if (isOfFace) data[0].y = face.errors;
  if (!isLog || !logAxis) return;
  delete layout.yaxis.rangemode;
  Object.assign(layout.yaxis, logAxis);
  for (const trace of data) trace.y = trace.y.map((value) => value || null);
}

/** The others fade, and the group is drawn last, on top. */
function pickOut({ data, layout }, { name, members, marker }, faded) {
  const isPicked = new Set(members);
  for (const trace of data) {
    trace.customdata = trace.customdata.filter((index) => !isPicked.has(index));
    trace.marker = { symbol: trace.marker.symbol, ...faded };
    trace.meta = { faded: true };
    trace.showlegend = false;
  }
  const { type, mode, hoverinfo } = data[0];
  data.push({ type, mode, hoverinfo, customdata: members, marker, name, showlegend: true });
  layout.showlegend = true;
}

/** Every face's weight on one eigenface, as [axis title, weights]. */
async function column(set, eigenface, perFile) {
  if (!columnFiles.has(set)) columnFiles.set(set, []);
  const files = columnFiles.get(set);
  const number = Math.floor(eigenface / perFile);
  files[number] ??= set.file(`columns-${number}.json`);
  return (await files[number])[eigenface % perFile];
}
