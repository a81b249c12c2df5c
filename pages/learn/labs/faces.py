"""Labs on the faces of the current set: pixels, centring, and the whole method."""

from pages.browser.naming import worded
from pages.browser.parts import lab
from pages.learn.labs import Lab
from pages.view import inline
from pages.view.blocks import Box, caption, html
from pages.view.choices import Choices
from pca_core import Dataset
from pca_core.images.channels import in_grey
from pca_core.images.colours import eigenface_limit
from pca_core.lesson import faces
from pca_core.lesson.chapters import Step
from pca_core.recognition.non_faces import CREDIT
from pca_core.runtime.fits import cached_model


def zoom(step: Step, dataset: Dataset, _: Choices) -> Lab:
    height, width = dataset.images.shape[1:3]
    parts = ["picker", "learn/zoom"]
    part = lab(step.key, parts, dataset, height=height, width=width, formula=step.formula)
    return [part], {}


def on_small_faces(step: Step, dataset: Dataset, _: Choices) -> Lab:
    small = faces.small(dataset)
    face = (small.images[0] - small.model.mean).ravel().round(2).tolist()
    options = {"face": face} if step.key == "projection" else {}
    part = lab(step.key, [f"learn/{step.key}"], dataset, formula=step.formula, **options)
    n, h, w = small.images.shape
    C = small.covariance
    alike = C[0, w - 1] > 0.5 * (C[0, 0] * C[w - 1, w - 1]) ** 0.5 > 0
    corners = "But try the top corners, which share a background." if alike else ""
    sizes = {"small_n": n, "small_h": h, "small_w": w, "small_d": h * w}
    return [part], {**sizes, "corners": corners}


def colour(_step: Step, dataset: Dataset, _: Choices) -> Lab:
    image = faces.colour_example(dataset)
    planes = {"Red": image * (1, 0, 0), "Green": image * (0, 1, 0), "Blue": image * (0, 0, 1)}
    cells = [inline.captioned(inline.levels(i, n), n) for n, i in ({"All": image} | planes).items()]
    n = len(dataset.images)
    pixels = image[..., 0].size
    first = ", ".join(map(str, image[0, 0]))
    table = f"""| | In grey | In colour |
|---|---|---|
| The row begins | {in_grey(image)[0, 0]}, … | {first}, … |
| Its length, $d$ | {pixels:,} | {3 * pixels:,} |
| The table $X$ | {n:,} × {pixels:,} | {n:,} × {3 * pixels:,} |"""
    stand_in = caption(f"This set is grey, so a flower stands in.\n\n{CREDIT}")
    credit = [] if dataset.is_colour else [Box([stand_in], "credit-flower")]
    return [html(inline.row(cells, "figures")), table, *credit], {"thrice": 3 * pixels}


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
