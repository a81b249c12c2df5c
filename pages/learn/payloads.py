"""Make the files of a set that only the lesson asks for."""

import numpy as np

from pages.browser.encoding import text_of
from pages.browser.set_files import image_count
from pages.server.files_of_sets import set_file
from pca_core import Dataset
from pca_core.exports.compact import display_size
from pca_core.images.channels import in_grey
from pca_core.lesson import compression, faces

PROJECTED = 40  # eigenfaces of the shrunken faces


@set_file("small.json")
def small(dataset: Dataset, _: int) -> dict[str, object]:
    """Return the small faces that `js/small-faces.js` reads."""
    shrunken = faces.small(dataset)
    model = shrunken.model
    (_, h, w) = shrunken.images.shape
    return {
        "height": h,
        "width": w,
        "pixels": text_of(shrunken.images),
        "mean": model.mean.ravel().round(1).tolist(),
        "limit": float(f"{np.percentile(shrunken.covariance.diagonal(), 90) + 1:.2g}"),
        "eigenfaces": model.eigenfaces[:PROJECTED].reshape(-1, h * w).round(6).tolist(),
    }


def _count_if_shrunk(dataset: Dataset) -> int:
    is_shrunk = display_size(dataset) != dataset.images.shape[1:3]
    return image_count(dataset) if is_shrunk else 0


@set_file("pixels.bin", _count_if_shrunk)
def pixels(dataset: Dataset, index: int) -> bytes:
    return in_grey(dataset.images[index]).tobytes()


@set_file("jpegs.json", image_count)
def jpegs(dataset: Dataset, index: int) -> list[dict[str, object]]:
    return [
        {"bytes": len(jpeg.content), "error": jpeg.error, "content": text_of(jpeg.content)}
        for jpeg in compression.jpegs(dataset.images[index])
    ]
