"""Curves against k."""

import math
from typing import Any

import numpy as np

from pages.browser.encoding import short
from pages.browser.naming import worded
from pages.view import charts
from pca_core import Dataset, measures
from pca_core.arrays import Floats
from pca_core.lesson.held_out import held_out
from pca_core.runtime.cache import shared
from pca_core.runtime.fits import cached_model

GREY_LEVELS = "Error per pixel (grey levels)"
DASHES = ("solid", "dash")


def curves(
    dataset: Dataset, lines: dict[str, Floats], title: str, log: bool, first_k: int = 0
) -> charts.Chart:
    traces = []
    for index, (name, values) in enumerate(lines.items()):
        # At the rank the error is zero up to rounding, which a log scale would blow up.
        values = np.where(values > 1e-12 * values.max(), values, 0)
        traces.append(
            {
                **charts.line(worded(dataset, name), index, DASHES[index]),
                "x0": first_k,
                "dx": 1,
                "y": short(values, 6),
                "hovertemplate": "k = %{x}: %{y:,.4~g}<extra></extra>",
            }
        )
    scale = log_axis(np.concatenate([trace["y"] for trace in traces])) if log else None
    if scale:
        for trace in traces:
            trace["y"] = [value or None for value in trace["y"]]
    else:
        scale = {"rangemode": "tozero"}
    return charts.chart(
        traces,
        xaxis=charts.axis(worded(dataset, "k, the number of eigenfaces")),
        yaxis=charts.axis(worded(dataset, title), exponentformat="power", minexponent=4, **scale),
        showlegend=len(lines) > 1,
        legend=charts.LEGEND_ABOVE,
        hovermode="x",
    )


def log_axis(values: Floats) -> dict[str, Any] | None:
    """None if all are zero. Plotly's own labels between the powers of ten run into each other."""
    if not values.any():
        return None
    low = values[values > 0].min()
    high = values.max()
    decades = math.log10(high / low)
    digits = (1,) if decades > 3 else (1, 2, 5) if decades > 0.9 else range(1, 10)
    powers = range(math.floor(math.log10(low)), math.ceil(math.log10(high)) + 1)
    ticks = {digit * 10.0**power: _tick(digit, power) for power in powers for digit in digits}
    return {"type": "log", "tickvals": list(ticks), "ticktext": list(ticks.values())}


def _tick(digit: int, power: int) -> str:
    if -4 < power < 5:
        return f"{digit * 10.0**power:,g}"
    factor = f"{digit} × " if digit > 1 else ""
    return f"{factor}10<sup>{power}</sup>"


@shared.remember
def total_error(dataset: Dataset, *, log: bool) -> charts.Chart:
    return curves(dataset, {"E(k)": cached_model(dataset).errors}, "Total squared error E(k)", log)


@shared.remember
def variance_kept(dataset: Dataset, *, log: bool) -> charts.Chart:
    return curves(dataset, {"Kept": 100 * cached_model(dataset).kept}, "Variance kept (%)", log)


@shared.remember
def spectrum(dataset: Dataset, *, log: bool) -> charts.Chart:
    variances = cached_model(dataset).variances
    return curves(dataset, {"Eigenvalue": variances}, "Variance along eigenface k", log, first_k=1)


@shared.remember
def face_error(dataset: Dataset, face: int, *, log: bool) -> charts.Chart:
    model = cached_model(dataset)
    squared = measures.error_curve(model, dataset.images[face])
    lines = {
        "This face": measures.per_pixel(squared, model.mean.size),
        "All faces": measures.typical_error(model, len(dataset.images)),
    }
    return curves(dataset, lines, worded(dataset, GREY_LEVELS), log)


@shared.remember
def left_out_error(dataset: Dataset, *, log: bool) -> charts.Chart:
    result = held_out(dataset)
    return curves(
        dataset,
        {"Left out": result.unseen_error, "Fitted": result.seen_error},
        worded(dataset, GREY_LEVELS),
        log,
    )


@shared.remember
def with_outside_face(dataset: Dataset) -> charts.Chart:
    """The set's typical error, after a curve that the browser fills in."""
    typical = measures.typical_error(cached_model(dataset), len(dataset.images))
    lines = {"This face": typical, "Typical face of the set": typical}
    figure = curves(dataset, lines, worded(dataset, GREY_LEVELS), log=False)
    figure.data[0].update(y=[None] * len(typical), meta={"own": "errors"})
    return figure
