"""Accuracy against k."""

from typing import Any

import numpy as np

from pages.browser.encoding import short
from pages.view import charts
from pca_core import Dataset
from pca_core.arrays import Floats
from pca_core.recognition import experiments
from pca_core.recognition.bench import Method
from pca_core.runtime.cache import shared


@shared.remember
def accuracy_figure(
    dataset: Dataset, kind: str, leak: bool, method: Method, k: int
) -> charts.Chart:
    curves = experiments.curves(dataset, kind, method, leak=leak)
    traces = []
    if len(curves) > 1:
        edge = {"mode": "lines", "line": {"width": 0}, "showlegend": False, "hoverinfo": "skip"}
        band = {"fill": "tonexty", "fillcolor": "rgba(0, 114, 178, 0.2)"}
        traces += [
            _line("", curves.min(axis=0)) | edge,
            _line("", curves.max(axis=0)) | edge | band,
        ]
    traces.append(_line("Your method", curves.mean(axis=0)))
    if leak or method != Method():
        other = experiments.curves(dataset, kind, method if leak else Method(), leak=False)
        name = "Without cheating" if leak else "Plain eigenfaces"
        traces.append(_line(name, other.mean(axis=0), colour=1, dash="dash"))
    pixels = np.full(curves.shape[1], experiments.pixel_accuracies(dataset, kind).mean())
    traces.append(_line("Raw pixels", pixels, colour=6, dash="dot"))
    marker = {"type": "line", "x0": k, "x1": k, "yref": "paper", "y0": 0, "y1": 1}
    return charts.chart(
        traces,
        xaxis=charts.axis("k, the number of eigenfaces"),
        yaxis=charts.axis("Named correctly (%)", range=[0, 102]),
        shapes=[marker | {"line": {"color": "#8670ea", "width": 2}}],
        legend=charts.LEGEND_ABOVE,
        hovermode="x",
    )


def _line(name: str, shares: Floats, colour: int = 0, dash: str = "solid") -> dict[str, Any]:
    return {
        **charts.line(name, colour, dash),
        "x0": 1,
        "dx": 1,
        "y": short(100 * shares, 4),
        "hovertemplate": "k = %{x}: %{y:.1f} %<extra></extra>",
    }
