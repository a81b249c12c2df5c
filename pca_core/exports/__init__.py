"""Files to take away. Their formats are in docs/exports.md."""

from pca_core.exports.arrays import images_npz, model_npz
from pca_core.exports.pictures import animation_gif, gallery_png, strip_png
from pca_core.exports.tables import face_weights_csv, spectrum_csv, weights_csv

__all__ = [
    "animation_gif",
    "face_weights_csv",
    "gallery_png",
    "images_npz",
    "model_npz",
    "spectrum_csv",
    "strip_png",
    "weights_csv",
]
