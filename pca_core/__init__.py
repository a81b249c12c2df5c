"""This package does principal component analysis of faces. Start at `pca_core.pca`.

The names listed here are the public interface; everything else may change.
"""

from pca_core.diagnosis.diagnosing import diagnose
from pca_core.errors import InputError, NoFaceError
from pca_core.exploring import explore
from pca_core.exports.arrays import load_model
from pca_core.exports.pictures import sheet
from pca_core.faces.alignment import align
from pca_core.images.dataset import Dataset
from pca_core.images.photos import load_photo
from pca_core.importing.loading import load_dataset
from pca_core.pca import Model, fit
from pca_core.recognition.recogniser import enrol
from pca_core.recognition.splits import train_test
from pca_core.tracking.tracker import track

__all__ = [
    "Dataset",
    "InputError",
    "Model",
    "NoFaceError",
    "align",
    "diagnose",
    "enrol",
    "explore",
    "fit",
    "load_dataset",
    "load_model",
    "load_photo",
    "sheet",
    "track",
    "train_test",
]
