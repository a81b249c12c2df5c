"""Files of the current set and model, and code that repeats the current view."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from pages.browser import host
from pages.browser.naming import worded
from pca_core import Dataset, exports
from pca_core.exports import snippets
from pca_core.runtime.fits import cached_model

MANY_WEIGHTS = 2_000_000  # about 20 MB of CSV


def show(dataset: Dataset) -> None:
    host.show(dataset, "bar-export", ["pair", "slider", "readouts"])
    chosen = host.chosen_view(dataset)
    if chosen is None:
        return
    face, k = chosen
    files, code = st.columns([1, 1.7], gap="large")
    with files:
        _files(dataset, k)
    with code:
        st.markdown("**The same in Python**")
        libraries = {"pca_core": snippets.with_pca_core, "scikit-learn": snippets.with_scikit_learn}
        for tab, snippet in zip(st.tabs(list(libraries)), libraries.values(), strict=True):
            tab.code(snippet(dataset, face, k))
        if dataset.traits.prepared:
            st.caption("This code reads the file from **Images as fitted**, so save that first.")


def _files(dataset: Dataset, k: int) -> None:
    model = cached_model(dataset)
    st.markdown("**Files**")
    large = len(dataset.images) * model.rank > MANY_WEIGHTS
    label = worded(dataset, "Only the first k eigenfaces")
    count = k if st.toggle(label, large, key=f"first-k-{large}") else model.rank
    _button(
        "Weights with labels (CSV)", "weights.csv", partial(exports.weights_csv, dataset, count)
    )
    _button("Model for NumPy (NPZ)", "model.npz", partial(exports.model_npz, model, count))
    gallery = partial(exports.gallery_png, model, count)
    _button("Gallery (PNG)", "gallery.png", gallery)
    _button(
        "Spectrum and error curve (CSV)", "spectrum.csv", partial(exports.spectrum_csv, dataset)
    )
    _button("Images as fitted (NPZ)", "images.npz", partial(exports.images_npz, dataset))


def _button(label: str, name: str, make: Callable[[], bytes]) -> None:
    st.download_button(
        label,
        make,
        f"eigenfaces-{name}",
        on_click="ignore",
        icon=":material/download:",
        width="stretch",
    )
