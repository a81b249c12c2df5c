"""Chart the total error against k, for labs that compare two ways of fitting."""

import numpy as np

from pages.browser.encoding import short
from pages.browser.naming import worded
from pages.view import charts
from pca_core import Dataset
from pca_core.arrays import Floats

DASHES = ("solid", "dash")


def total_errors(dataset: Dataset, lines: dict[str, Floats]) -> charts.Chart:
    traces = [
        {
            **charts.line(name, index, DASHES[index]),
            "x0": 0,
            "dx": 1,
            # At the rank the error is zero up to rounding.
            "y": short(np.where(values > 1e-12 * values.max(), values, 0), 6),
            "hovertemplate": "k = %{x}: %{y:,.4~g}<extra></extra>",
        }
        for index, (name, values) in enumerate(lines.items())
    ]
    return charts.chart(
        traces,
        xaxis=charts.axis(worded(dataset, "k, the number of eigenfaces")),
        yaxis=charts.axis("E(k)", exponentformat="power", minexponent=4, rangemode="tozero"),
        showlegend=True,
        legend=charts.LEGEND_ABOVE,
        hovermode="x",
    )
