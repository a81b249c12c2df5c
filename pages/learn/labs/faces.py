"""Labs on the faces of the current set: pixels, centring, and the whole method."""

import streamlit as st

from pages.browser import host
from pages.browser.naming import worded
from pages.shared import inline
from pca_core import Dataset, measures
from pca_core.lesson import faces
from pca_core.lesson.chapters import Step, Values
from pca_core.runtime.fits import cached_model


def zoom(step: Step, dataset: Dataset) -> Values:
    _, height, width = dataset.images.shape
    parts = ["picker", "learn/zoom"]
    host.lab(step.key, parts, dataset, height=height, width=width, formula=step.formula)
    return {}


def on_small_faces(step: Step, dataset: Dataset) -> Values:
    small = faces.small(dataset)
    face = (small.images[0] - small.model.mean).ravel().round(2).tolist()
    options = {"face": face} if step.key == "projection" else {}
    host.lab(step.key, [f"learn/{step.key}"], dataset, formula=step.formula, **options)
    n, h, w = small.images.shape
    return {"small_n": n, "small_h": h, "small_w": w, "small_d": h * w}


def uncentred(_: Step, dataset: Dataset) -> Values:
    model = cached_model(dataset)
    first, degrees = faces.uncentred_eigenface(dataset)
    limit = measures.eigenface_limit(model)
    names = ["Mean face", "Eigenface 1, not centred", "Eigenface 1, centred"]
    names = [worded(dataset, name) for name in names]
    pictures = [
        inline.grey(model.mean, names[0]),
        inline.grey(first * model.mean.max() / first.max(), names[1]),
        inline.with_sign(model.eigenfaces[0], limit, names[2]),
    ]
    key = inline.colour_bar(limit, "Red entries are positive, blue ones negative.")
    st.html(inline.row(list(map(inline.captioned, pictures, names)), "figures") + key)
    return {"degrees": degrees}


def centred_face(step: Step, dataset: Dataset) -> Values:
    host.lab(step.key, ["picker", "learn/centred-face"], dataset, formula=step.formula)
    return {}


def pipeline(step: Step, dataset: Dataset) -> Values:
    host.lab(step.key, ["picker", "slider", "learn/pipeline"], dataset, formula=step.formula)
    return {}


LABS = {
    "zoom": zoom,
    "two-pixels": on_small_faces,
    "covariance": on_small_faces,
    "uncentred": uncentred,
    "centred-face": centred_face,
    "pipeline": pipeline,
    "projection": on_small_faces,
}
