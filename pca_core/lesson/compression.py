"""Compare faces that are stored as weights, at one byte each, with JPEGs of that size."""

import io
from dataclasses import dataclass

import numpy as np
from PIL import Image

from pca_core.arrays import Pixels

QUALITIES = (*range(1, 20), *range(20, 90, 5), *range(90, 101, 2))


@dataclass(frozen=True)
class Cost:
    n: int
    d: int
    k: int

    @property
    def shared(self) -> int:
        """Count the numbers that all images share: the mean face and k eigenfaces."""
        return (self.k + 1) * self.d

    @property
    def per_face(self) -> float:
        return self.k + self.shared / self.n

    @property
    def apparent_saving(self) -> float:
        return 1 - self.k / self.d

    @property
    def real_saving(self) -> float:
        return 1 - self.per_face / self.d

    @property
    def pays_from(self) -> int | None:
        """Return the smallest n with n k + shared < n d, if there is one."""
        return self.shared // (self.d - self.k) + 1 if self.k < self.d else None


@dataclass(frozen=True)
class Jpeg:
    quality: int
    content: bytes
    error: float  # root mean square, in grey levels


def jpegs(image: Pixels) -> list[Jpeg]:
    results = []
    for quality in QUALITIES:
        file = io.BytesIO()
        Image.fromarray(image).save(file, "JPEG", quality=quality, optimize=True)
        difference = np.asarray(Image.open(file), dtype=np.float64) - image
        results.append(Jpeg(quality, file.getvalue(), float(np.sqrt(np.mean(difference**2)))))
    return results
