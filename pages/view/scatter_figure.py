"""Every face as a point, placed by two of its weights."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from pages.browser import naming
from pages.browser.encoding import short
from pages.view import charts
from pages.view.text import chart_text
from pca_core import Dataset, measures
from pca_core.arrays import Array
from pca_core.faces.smile import smile
from pca_core.runtime.cache import shared
from pca_core.runtime.fits import all_weights, cached_model

BRIGHTNESS = "brightness"
LONGEST_LEGEND = 15
MOST_POINTS = 2500
MARKERS = len(charts.COLOURS) * len(charts.SYMBOLS)


@dataclass(frozen=True)
class Points:
    drawn: Array  # (n,), true for each image that gets a point
    note: str


@shared.remember
def points_of(dataset: Dataset) -> Points:
    """All of a small set. Of a large one, each group's first images: they share thumbnail files."""
    count = len(dataset.originals)
    people = naming.people(dataset)
    each = count if count <= MOST_POINTS else max(1, MOST_POINTS // len(people))
    drawn = np.zeros(len(dataset.images), bool)
    for group in people:
        drawn[group.members[:each]] = True
    label = naming.main_label(dataset)
    which = f"the first {each:,} of each {label}" if label else "the first ones"
    note = f"A sample of {drawn.sum():,} of the {count:,} is drawn: {which}."
    copies = "Derived copies are not drawn." if dataset.traits.origins else ""
    return Points(drawn, note if drawn.sum() < count else copies)


@shared.remember
def upright_axis(dataset: Dataset) -> int:
    """The eigenface to plot against the first: the second, or the one with most of a smile."""
    found = smile(dataset)
    return int(np.abs(found.weights[1:]).argmax()) + 2 if found else 2


@shared.remember
def scatter(dataset: Dataset, x: int, y: int, colour: str, picked: int | None) -> charts.Chart:
    """Eigenfaces x and y, counted from 1, coloured by a label or by BRIGHTNESS.

    `picked` is the place of one group in `naming.groups`; the others fade.
    """
    places = all_weights(dataset)[:, [x - 1, y - 1]]
    drawn = points_of(dataset).drawn
    title = naming.label_title(dataset, colour)
    if colour not in dataset.labels:
        brightness = measures.side_brightness(dataset.images)
        traces = [_by_amount(brightness, "Measured brightness: left (−), right (+)", places, drawn)]
    elif picked is None and _is_amount(dataset, colour):
        amounts = dataset.labels[colour]
        is_blank = np.isnan(amounts)
        traces = [_by_amount(amounts, chart_text(title), places, drawn & ~is_blank)]
        if len(blanks := np.flatnonzero(drawn & is_blank)):
            marker = faded_marker(drawn)
            traces.append(
                _points(places, blanks, marker=marker, name=naming.BLANK, showlegend=True)
            )
    else:
        traces = _by_label(naming.groups(dataset, colour), places, drawn, picked)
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


@shared.remember
def with_outside_face(dataset: Dataset) -> charts.Chart:
    """The set in grey, by two of its weights, and a star that the browser places."""
    up = upright_axis(dataset)
    places = all_weights(dataset)[:, [0, up - 1]]
    drawn = np.flatnonzero(points_of(dataset).drawn)
    grey = {"size": 7, "color": "rgba(140, 140, 140, 0.55)"}
    star = {
        "type": "scatter",
        "mode": "markers",
        "name": "This face",
        "x": [],
        "y": [],
        "marker": {"symbol": "star", "size": 26, "color": charts.COLOURS[5]},
        "hoverinfo": "name",
        "meta": {"own": "weights", "up": up},
    }
    return charts.chart(
        [_points(places, drawn, marker=grey, name="The set"), star],
        **_axes(dataset, 1, up),
        legend={"orientation": "h", "yanchor": "bottom", "y": 1, "font": charts.FONT},
    )


def _axes(dataset: Dataset, x: int, y: int) -> dict[str, Any]:
    equal_scales = {"scaleanchor": "x", "scaleratio": 1}
    return {"xaxis": _axis(dataset, x), "yaxis": _axis(dataset, y) | equal_scales}


def axis_title(dataset: Dataset, number: int) -> str:
    variances = cached_model(dataset).variances
    return f"Weight {number} ({100 * variances[number - 1] / variances.sum():.3g} % of variance)"


def _axis(dataset: Dataset, number: int) -> dict[str, Any]:
    title = axis_title(dataset, number)
    return charts.axis(title, showgrid=True, zeroline=True, exponentformat="none")


def _points(places: Array, members: Array, **style: Any) -> dict[str, Any]:
    x, y = (short(column, 4) for column in places[members].T)
    # Plotly's hover labels cannot hold a picture: `points.js` draws its own.
    common = {"type": "scatter", "mode": "markers", "hoverinfo": "none"}
    return {**common, "x": x, "y": y, "customdata": members.tolist(), **style}


def _by_label(
    groups: list[naming.Group], places: Array, drawn: Array, picked: int | None
) -> list[dict[str, Any]]:
    size = _marker_size(drawn)
    traces = []
    # Groups that have the same marker share a trace, because each trace slows the chart.
    for index, group in enumerate(groups[:MARKERS]):
        sharing = [groups[i].members for i in range(index, len(groups), MARKERS) if i != picked]
        members = np.concatenate([np.array([], int), *sharing])
        marker: dict[str, Any] = {**charts.marker(index), "size": size}
        style: dict[str, Any] = {"showlegend": picked is None and len(groups) <= LONGEST_LEGEND}
        if picked is not None:
            marker |= faded_marker(drawn)
            style["meta"] = {"faded": True}
        name = chart_text(group.name)
        traces.append(_points(places, members[drawn[members]], marker=marker, name=name, **style))
    if picked is not None:  # drawn last, on top
        members = groups[picked].members
        name = chart_text(groups[picked].name)
        marker = picked_marker(picked, drawn)
        traces.append(
            _points(places, members[drawn[members]], marker=marker, name=name, showlegend=True)
        )
    return traces


def faded_marker(drawn: Array) -> dict[str, Any]:
    return {"size": _marker_size(drawn) - 2, "color": "rgba(140, 140, 140, 0.35)"}


def picked_marker(place: int, drawn: Array) -> dict[str, Any]:
    return {**charts.marker(place), "size": _marker_size(drawn) + 6, "color": charts.COLOURS[5]}


def _is_amount(dataset: Dataset, label: str) -> bool:
    """True for a label such as an angle, whose values lie on a scale."""
    values = dataset.labels[label]
    signed = values.dtype.kind == "i" and values.min() < 0
    return label != naming.main_label(dataset) and bool(signed or values.dtype.kind == "f")


def _by_amount(amounts: Array, title: str, places: Array, drawn: Array) -> dict[str, Any]:
    marker = {
        "size": _marker_size(drawn),
        "color": short(amounts[drawn], 3),
        "cmid": 0 if np.nanmin(amounts) < 0 < np.nanmax(amounts) else None,
        # Not blue and red, which are for signed pictures.
        "colorscale": [[0, "#01665e"], [0.5, "#e8e8e8"], [1, "#a35a00"]],
        "line": {"width": 0.5, "color": "#888"},
        "colorbar": {
            "title": {"text": title, "side": "right"},
            "thickness": 10,
        },
    }
    return _points(places, np.flatnonzero(drawn), marker=marker, showlegend=False)


def _marker_size(drawn: Array) -> int:
    return 9 if drawn.sum() <= 1000 else 6
