"""What `js/on-site.js` needs to change a chart on the static site, where no server redraws it."""

import numpy as np

from pages.browser import naming
from pages.browser.encoding import short
from pages.server.payloads import set_file
from pages.view import charts, error_figure, scatter_figure
from pages.view.text import chart_text
from pca_core import Dataset
from pca_core.runtime.fits import all_weights, cached_model

COLUMNS_PER_FILE = 32


@set_file("columns.json", lambda dataset: cached_model(dataset).rank / COLUMNS_PER_FILE)
def _columns(dataset: Dataset, index: int) -> object:
    """For some eigenfaces, the title of its axis and every face's weight."""
    start = index * COLUMNS_PER_FILE
    chosen = all_weights(dataset).T[start : start + COLUMNS_PER_FILE]
    return [
        [scatter_figure.axis_title(dataset, number), short(column, 4)]
        for number, column in enumerate(chosen, start + 1)
    ]


def scatter_facts(dataset: Dataset, label: str, can_pick: bool) -> dict[str, object]:
    facts: dict[str, object] = {"kind": "scatter", "perFile": COLUMNS_PER_FILE}
    if can_pick:
        drawn = scatter_figure.points_of(dataset).drawn
        groups = [
            {
                "name": chart_text(group.name),
                "members": group.members[drawn[group.members]].tolist(),
                "marker": scatter_figure.picked_marker(place, drawn),
            }
            for place, group in enumerate(naming.groups(dataset, label))
        ]
        faded = scatter_figure.faded_marker(drawn)
        facts |= {"pick": f"pick-{label}", "groups": groups, "faded": faded}
    return facts


def curve_facts(figure: charts.Chart, is_of_face: bool) -> dict[str, object]:
    values = np.concatenate([trace.y for trace in figure.data])
    return {"kind": "curve", "isOfFace": is_of_face, "logAxis": error_figure.log_axis(values)}
