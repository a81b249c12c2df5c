"""This package writes files to take away. Their formats are in docs/exports.md."""

from pca_core.exports.arrays import images_npz, model_npz
from pca_core.exports.pictures import gallery_png
from pca_core.exports.tables import spectrum_csv, weights_csv

__all__ = [
    "gallery_png",
    "images_npz",
    "model_npz",
    "spectrum_csv",
    "weights_csv",
]
