"""Read scikit-learn's bundled data without importing it, which takes a second."""

from importlib.metadata import distribution
from pathlib import Path

from PIL import Image


def path_of(name: str) -> Path:
    return Path(str(distribution("scikit-learn").locate_file(f"sklearn/datasets/{name}")))


def sample_photo(name: str, mode: str = "RGB") -> Image.Image:
    with Image.open(path_of(f"images/{name}")) as photo:
        return photo.convert(mode)
