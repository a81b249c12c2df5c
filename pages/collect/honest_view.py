"""Show a student's face, rebuilt from everybody else's."""

import numpy as np

from pages.browser.naming import all_eigenfaces, counted
from pages.view import charts, inline
from pages.view.blocks import Plot, View, caption, html, info
from pca_core.collection.class_set import ClassSet
from pca_core.collection.left_out import left_out


def honest_view(shared: ClassSet, owner: str) -> View:
    dataset = shared.current()
    is_own = np.array(shared.owners(dataset)) == owner
    if not is_own.any() or is_own.all():
        yield info("For this, the class needs your face and at least one other person’s.")
        return
    face = int(np.flatnonzero(is_own)[-1])
    others = np.flatnonzero(~is_own)
    result = left_out(dataset, face, others)
    pictures = {
        "You": dataset.images[face],
        f"From {counted(len(others), 'other face')}": result.rebuilt,
    }
    cells = [inline.captioned(inline.levels(image, name), name) for name, image in pictures.items()]
    yield html(inline.row(cells, "figures"))
    yield caption(
        f"None of your photos is in the training set, so this is a fair test. "
        f"With {all_eigenfaces(len(result.weights))}, the error is {result.error:.1f} levels."
    )
    if len(result.weights) < 2:
        return
    looks = {
        "The others": (result.others, {"size": 9, "color": "#8c8c8c"}),
        "You": (result.weights[None], {"symbol": "star", "size": 22, "color": charts.COLOURS[5]}),
    }
    traces = [
        {"type": "scatter", "mode": "markers", "name": name, "marker": marker}
        | {"x": places[:, 0].round().tolist(), "y": places[:, 1].round().tolist()}
        for name, (places, marker) in looks.items()
    ]
    axes = {"xaxis": charts.axis("Weight 1"), "yaxis": charts.axis("Weight 2")}
    figure = charts.chart(traces, **axes, legend=charts.LEGEND_ABOVE)
    yield Plot(figure, "among", "Your face among the class, by two weights", 300)
