"""Draw the bench's charts: accuracy, the confusion matrix and the right answer's rank."""

from dataclasses import replace
from html import escape
from typing import Any

import numpy as np

from pages.browser import naming
from pages.browser.encoding import short
from pages.view import charts
from pca_core import Dataset
from pca_core.arrays import Array, Floats
from pca_core.recognition import experiments
from pca_core.recognition.experiments import Experiment
from pca_core.recognition.matching import Method
from pca_core.runtime.cache import shared

MOST_PEOPLE = 110  # in the confusion matrix
MOST_RANKS = 10


def baseline(experiment: Experiment) -> tuple[str, Experiment] | None:
    """Return the experiment to compare with, and its name."""
    if experiment.leak:
        return "Without cheating", replace(experiment, leak=False)
    plain = replace(experiment, method=Method())
    return None if experiment == plain else ("Plain eigenfaces", plain)


@shared.remember
def accuracy_figure(dataset: Dataset, experiment: Experiment, k: int) -> charts.Chart:
    curves = experiments.curves(dataset, experiment)
    traces = []
    if len(curves) > 1:
        edge = {"mode": "lines", "line": {"width": 0}, "showlegend": False, "hoverinfo": "skip"}
        band = {"fill": "tonexty", "fillcolor": "rgba(0, 114, 178, 0.2)"}
        traces += [
            _line("", curves.min(axis=0)) | edge,
            _line("", curves.max(axis=0)) | edge | band,
        ]
    traces.append(_line("Your method", curves.mean(axis=0)))
    if other := baseline(experiment):
        shares = experiments.curves(dataset, other[1]).mean(axis=0)
        traces.append(_line(other[0], shares, colour=1, dash="dash"))
    pixels = np.full(curves.shape[1], experiments.pixel_accuracies(dataset, experiment.rule).mean())
    traces.append(_line("Raw pixels", pixels, colour=6, dash="dot"))
    marker = {"type": "line", "x0": k, "x1": k, "yref": "paper", "y0": 0, "y1": 1}
    return charts.chart(
        traces,
        xaxis=charts.axis("k, the number of eigenfaces"),
        yaxis=charts.axis("Accuracy (%)", range=[0, 102]),
        shapes=[marker | {"line": {"color": "#8670ea", "width": 2}}],
        legend=charts.LEGEND_ABOVE,
        hovermode="x",
    )


@shared.remember
def confusion_figure(dataset: Dataset, experiment: Experiment, k: int) -> charts.Chart:
    """Draw right answers in blue and wrong ones in orange, larger the more of them there are."""
    outcome = experiments.outcome(dataset, experiment, k)
    confusion = outcome.confusion[:MOST_PEOPLE, :MOST_PEOPLE]
    people = outcome.people[:MOST_PEOPLE].tolist()
    names = [escape(naming.group_name(dataset, "subject", person)) for person in people]
    is_right = np.eye(len(people), dtype=bool)
    largest = min(24, max(5, 260 / len(people)))  # pixels

    def squares(name: str, colour: int, chosen: Array) -> dict[str, Any]:
        rows, columns = np.nonzero(confusion * chosen)
        counts = confusion[rows, columns]
        sizes = np.maximum(4, largest * np.sqrt(counts / confusion.max()))
        cells = zip(rows, columns, counts, strict=True)
        return {
            "type": "scatter",
            "mode": "markers",
            "name": name,
            "x": columns.tolist(),
            "y": rows.tolist(),
            "marker": {
                "symbol": "square",
                "size": short(sizes, 2),
                "color": charts.COLOURS[colour],
                "opacity": 1,
                "line": {"width": 0},
            },
            "text": [f"{names[row]} named as {names[column]}: {n}" for row, column, n in cells],
            "hovertemplate": "%{text}<extra></extra>",
        }

    ticks = list(range(0, len(people), -(-len(people) // 10)))
    texts = [escape(str(people[place])[:10]) for place in ticks]
    scale = {"tickvals": ticks, "ticktext": texts, "zeroline": False}
    return charts.chart(
        [squares("Right", 0, is_right), squares("Wrong", 5, ~is_right)],
        xaxis=charts.axis("Named as", range=[-1, len(people)], **scale),
        yaxis=charts.axis("True person", range=[len(people), -1], **scale),
        legend=charts.LEGEND_ABOVE | {"itemsizing": "constant"},
    )


@shared.remember
def rank_figure(dataset: Dataset, experiment: Experiment, k: int) -> charts.Chart:
    shares = experiments.outcome(dataset, experiment, k).within_rank[:MOST_RANKS]
    trace = _line("Your method", shares) | {
        "mode": "lines+markers",
        "hovertemplate": "Among the nearest %{x}: %{y:.1f} %<extra></extra>",
    }
    lowest = 10 * max(0, int(10 * shares[0] - 0.5))
    return charts.chart(
        [trace],
        xaxis=charts.axis("Rank: the number of nearest people", dtick=1),
        yaxis=charts.axis("Right person among them (%)", range=[lowest, 101]),
    )


def _line(name: str, shares: Floats, colour: int = 0, dash: str = "solid") -> dict[str, Any]:
    return {
        **charts.line(name, colour, dash),
        "x0": 1,
        "dx": 1,
        "y": short(100 * shares, 4),
        "hovertemplate": "k = %{x}: %{y:.1f} %<extra></extra>",
    }
