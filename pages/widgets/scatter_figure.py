"""Every face as a point, placed by two of its weights."""

from typing import Any

import numpy as np

from pages.widgets import charts, naming
from pages.widgets.text import chart_text
from pca_core import Dataset, measures
from pca_core.arrays import Array
from pca_core.cache import cached_model, shared

BRIGHTNESS = "brightness"
LONGEST_LEGEND = 15


@shared.remember
def scatter(dataset: Dataset, x: int, y: int, colour: str, picked: int | None) -> charts.Chart:
    """Eigenfaces x and y, counted from 1, coloured by a label or by BRIGHTNESS.

    `picked` is the place of one group in `naming.groups`; the others fade.
    """
    places = measures.all_weights(dataset)[:, [x - 1, y - 1]]
    if colour == BRIGHTNESS:
        traces = [_by_brightness(dataset, places)]
    else:
        traces = _by_label(naming.groups(dataset, colour), places, picked)
    title = "" if colour == BRIGHTNESS else naming.label_title(dataset, colour)
    return charts.chart(
        traces,
        **_axes(dataset, x, y),
        legend={
            "title": {"text": chart_text(title), "font": charts.FONT, "side": "left"},
            "font": {"size": 14},
            "orientation": "h",
            "yanchor": "bottom",
            "y": 1,
            "maxheight": 0.18,
        },
        showlegend=any(trace["showlegend"] for trace in traces),
        hovermode="closest",
    )


def with_guest(dataset: Dataset, weights: Array, name: str) -> charts.Chart:
    """The set in grey, by its first two weights, and one face from outside it as a star."""
    places = measures.all_weights(dataset)[:, :2]
    grey = {"size": 7, "color": "rgba(140, 140, 140, 0.55)"}
    star = {
        "type": "scatter",
        "mode": "markers",
        "name": name,
        "x": [weights[0]],
        "y": [weights[1]],
        "marker": {"symbol": "star", "size": 26, "color": charts.COLOURS[5]},
        "hoverinfo": "name",
    }
    return charts.chart(
        [_points(places, np.arange(len(places)), marker=grey, name="The set"), star],
        **_axes(dataset, 1, 2),
        legend={"orientation": "h", "yanchor": "bottom", "y": 1, "font": charts.FONT},
    )


def _axes(dataset: Dataset, x: int, y: int) -> dict[str, Any]:
    equal_scales = {"scaleanchor": "x", "scaleratio": 1}
    return {"xaxis": _axis(dataset, x), "yaxis": _axis(dataset, y) | equal_scales}


def _axis(dataset: Dataset, number: int) -> dict[str, Any]:
    variances = cached_model(dataset).variances
    share = 100 * variances[number - 1] / variances.sum()
    title = f"Weight {number} ({share:.3g} % of variance)"
    return charts.axis(title, showgrid=True, zeroline=True, exponentformat="none")


def _points(places: Array, members: Array, **style: Any) -> dict[str, Any]:
    x, y = (charts.short(column, 4) for column in places[members].T)
    # Plotly's hover labels cannot hold a picture: `parts/points.js` draws its own.
    common = {"type": "scatter", "mode": "markers", "hoverinfo": "none"}
    return {**common, "x": x, "y": y, "customdata": members.tolist(), **style}


def _by_label(
    groups: list[naming.Group], places: Array, picked: int | None
) -> list[dict[str, Any]]:
    traces = []
    for index, group in enumerate(groups):
        marker: dict[str, Any] = {**charts.marker(index), "size": 9}
        if index == picked:
            marker |= {"size": 15, "color": charts.COLOURS[5]}
        elif picked is not None:
            marker |= {"size": 7, "color": "rgba(140, 140, 140, 0.35)"}
        listed = len(groups) <= LONGEST_LEGEND if picked is None else index == picked
        style: dict[str, Any] = {"name": chart_text(group.name), "showlegend": listed}
        if picked not in (None, index):
            style["meta"] = {"faded": True}
        traces.append(_points(places, group.members, marker=marker, **style))
    if picked is not None:
        traces.append(traces.pop(picked))  # drawn last, on top
    return traces


def _by_brightness(dataset: Dataset, places: Array) -> dict[str, Any]:
    brightness = measures.side_brightness(dataset.images[: len(places)])
    marker = {
        "size": 9,
        "color": brightness.round(3).tolist(),
        "cmid": 0,
        # Not blue and red, which are for signed pictures.
        "colorscale": [[0, "#01665e"], [0.5, "#e8e8e8"], [1, "#a35a00"]],
        "line": {"width": 0.5, "color": "#888"},
        "colorbar": {
            "title": {"text": "Measured brightness: left (−), right (+)", "side": "right"},
            "thickness": 10,
        },
    }
    return _points(places, np.arange(len(places)), marker=marker, showlegend=False)
