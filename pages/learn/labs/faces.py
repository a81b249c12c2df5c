"""These labs show pixels, centring and the whole method on the faces of the current set."""

from functools import cache

from pages.browser.naming import worded
from pages.browser.parts import lab
from pages.learn.labs import Lab
from pages.view import inline
from pages.view.blocks import Box, caption, html
from pages.view.choices import Choices
from pca_core import Dataset
from pca_core.images.colours import eigenface_limit
from pca_core.lesson import faces
from pca_core.lesson.chapters import Step
from pca_core.lesson.colour import both_ways
from pca_core.recognition.non_faces import CREDIT
from pca_core.runtime.fits import cached_model

BROW = (0.45, 0.25)  # across and down, as shares of the picture


def zoom(step: Step, dataset: Dataset, _: Choices) -> Lab:
    height, width = dataset.images.shape[1:3]
    parts = ["picker", "learn/zoom"]
    part = lab(step.key, parts, dataset, height=height, width=width, formula=step.formula)
    return [part], {}


def on_small_faces(step: Step, dataset: Dataset, _: Choices) -> Lab:
    small = faces.small(dataset)
    face = (small.images[0] - small.model.mean).ravel().round(2).tolist()
    n, h, w = small.images.shape
    x, y = int(BROW[0] * w), int(BROW[1] * h)
    options = {"face": face} if step.key == "projection" else {"brow": [x, y]}
    part = lab(step.key, [f"learn/{step.key}"], dataset, formula=step.formula, **options)
    alike = small.correlation(0, w - 1) > 0.5
    return [part], {
        "small_n": n,
        "small_h": h,
        "small_w": w,
        "small_d": h * w,
        "neighbours": _about_neighbours(small.correlation(y * w + x, y * w + x + 1)),
        "corners": "Try the top corners too, which share a background." if alike else "",
    }


def _about_neighbours(correlation: float) -> str:
    if correlation > 0.8:
        return (
            "These two neighbours move together: where one is bright, so is the other, and the "
            "dots form a narrow streak. Many distant pairs agree less."
        )
    if correlation > 0.4:
        return (
            "These two neighbours often move together, so the cloud of dots leans to one side. "
            "Many distant pairs agree less."
        )
    return (
        "These two neighbours do not move together much, so the dots form no streak. "
        "Look for a pair that agrees better."
    )


@cache
def flower_both_ways() -> str:
    made = both_ways()
    planes = {"Red": (1, 0, 0), "Green": (0, 1, 0), "Blue": (0, 0, 1)}
    split = {"All": made.photo} | {name: made.photo * kept for name, kept in planes.items()}
    rebuilt = {
        f"Each channel: error {made.error(made.by_channel):.1f}": made.by_channel,
        f"All three: error {made.error(made.together):.1f}": made.together,
    }
    rows = (
        inline.row(
            [inline.captioned(inline.levels(image, name), name) for name, image in row.items()],
            look,
        )
        for row, look in ((split, "figures five"), (rebuilt, "figures"))
    )
    return "".join(rows)


def colour(_step: Step, dataset: Dataset, _: Choices) -> Lab:
    d = dataset.images.shape[1] * dataset.images.shape[2]
    table = f"""| For this set | Each channel | All three |
|---|---|---|
| A row’s length, $d$ | {d:,} | {3 * d:,} |
| Weights for $k$ directions | $3k$ | $k$ |"""
    credit = Box([caption(CREDIT)], "credit-flower")
    return [html(flower_both_ways()), table, credit], {"thrice": 3 * d}


def uncentred(_step: Step, dataset: Dataset, _: Choices) -> Lab:
    model = cached_model(dataset)
    first, degrees = faces.uncentred_eigenface(dataset)
    limit = eigenface_limit(model.eigenfaces)
    names = ["Mean face", "Eigenface 1, not centred", "Eigenface 1, centred"]
    names = [worded(dataset, name) for name in names]
    pictures = [
        inline.levels(model.mean, names[0]),
        inline.levels(first * model.mean.max() / first.max(), names[1]),
        inline.with_sign(model.eigenfaces[0], limit, names[2]),
    ]
    key = inline.colour_bar(
        limit, "Red entries are positive, blue ones negative.", dataset.is_colour
    )
    part = html(inline.row(list(map(inline.captioned, pictures, names)), "figures") + key)
    return [part], {"degrees": degrees}


def centred_face(step: Step, dataset: Dataset, _: Choices) -> Lab:
    part = lab(step.key, ["picker", "learn/centred-face"], dataset, formula=step.formula)
    return [part], {}


def pipeline(step: Step, dataset: Dataset, _: Choices) -> Lab:
    part = lab(step.key, ["picker", "slider", "learn/pipeline"], dataset, formula=step.formula)
    return [part], {}


LABS = {
    "zoom": zoom,
    "two-pixels": on_small_faces,
    "covariance": on_small_faces,
    "colour": colour,
    "uncentred": uncentred,
    "centred-face": centred_face,
    "pipeline": pipeline,
    "projection": on_small_faces,
}
