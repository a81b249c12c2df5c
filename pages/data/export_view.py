"""Offer the current set and its model as files."""

from functools import partial

from pages.view.blocks import Download, View
from pca_core import Dataset, exports
from pca_core.runtime.fits import cached_model


def files(dataset: Dataset, k: int) -> View:
    model = cached_model(dataset)
    for label, name, make in [
        ("Weights with labels (CSV)", "weights.csv", partial(exports.weights_csv, dataset, k)),
        ("Model for NumPy (NPZ)", "model.npz", partial(exports.model_npz, model, k)),
        ("Gallery (PNG)", "gallery.png", partial(exports.gallery_png, model, k)),
        ("Spectrum and error curve (CSV)", "spectrum.csv", partial(exports.spectrum_csv, dataset)),
        ("Images as fitted (NPZ)", "images.npz", partial(exports.images_npz, dataset)),
    ]:
        yield Download(label, f"eigenfaces-{name}", make, wide=True)
