"""Give all Plotly figures the same look."""

from typing import Any

import plotly.graph_objects as go

# Okabe and Ito's colours, which stay apart for colour-blind readers, with grey for black.
COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#8c8c8c", "#c9b800")
FONT = {"size": 15}
CONFIG = {
    "displaylogo": False,
    "showTips": False,
    "showSendToCloud": False,  # "Share chart" would upload the chart to Plotly
    "modeBarButtonsToRemove": ["lasso2d", "select2d", "toImage"],
}
HEIGHT = 470
LEGEND_ABOVE = {
    "orientation": "h",
    "yanchor": "bottom",
    "y": 1,
    "font": FONT,
    "traceorder": "normal",
}


class Chart(go.Figure):  # type: ignore[misc]
    """A chart is a figure that is never changed, and that can tell the cache its size."""

    def to_dict(self) -> dict[str, Any]:
        """Return the same dictionary each time, where Plotly would make a deep copy."""
        if "_as_dict" not in vars(self):
            self._as_dict: dict[str, Any] = super().to_dict()
        return self._as_dict

    def __sizeof__(self) -> int:
        # Python's objects take about ten times the room of their JSON.
        return 10 * len(self.to_json())


def chart(traces: list[dict[str, Any]], **layout: Any) -> Chart:
    # Plotly uses pandas once it has begun to load, even while another thread is still loading it.
    import pandas  # noqa: F401

    common = {
        "margin": {"l": 10, "r": 32, "t": 24, "b": 10},
        "modebar": {"orientation": "v"},  # in the margin, clear of the legend
        "font": FONT,
        # A template would be sent with every figure; the browser adds the theme's colours.
        "template": {"layout": {}},
    }
    return Chart(traces, common | layout)


def axis(title: str, **options: Any) -> dict[str, Any]:
    return {
        "title": {"text": title, "font": FONT},
        "tickfont": {"size": 14},
        "separatethousands": True,
        **options,
    }


def line(name: str, colour: int, dash: str = "solid") -> dict[str, Any]:
    """Return a line trace that still needs its values."""
    look = {"color": COLOURS[colour], "width": 3, "dash": dash}
    return {"type": "scatter", "mode": "lines", "name": name, "line": look}
