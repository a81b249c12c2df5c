"""The files that describe a set to the browser, gzipped. `face-set.js` reads them."""

import gzip
import json

import numpy as np

from pages.browser import naming
from pages.browser.encoding import jpeg_of, text_of
from pages.learn import payloads as lesson_payloads
from pages.recognise import payloads as recognition_payloads
from pages.shared.charts import short
from pca_core import Dataset, Model, measures
from pca_core.arrays import Array, to_pixels
from pca_core.exports.compact import CompactBasis, compact_basis, display_size
from pca_core.images.resize import shrink, shrink_pixels, size_within
from pca_core.images.sheets import to_sheet
from pca_core.runtime.cache import shared
from pca_core.runtime.fits import all_weights, cached_model

EIGENFACES_PER_PART = 32  # the first picture waits for one part only
THUMBNAIL_PIXELS = 112 * 92
SHEET_PIXELS = 100 * THUMBNAIL_PIXELS
SHEET_COLUMNS = 20
EXTREMES = 4
CROWD_FACES, CROWD_VALUES, CROWD_LEVELS = 3000, 300_000, 32_000


def file(dataset: Dataset, kind: str, index: int) -> bytes | None:
    """The index-th file of a kind, or None if there is no such file."""
    count = len(dataset.images)
    if kind == "manifest.json" and index == 0:
        return manifest(dataset)
    if kind == "basis.bin" and index * EIGENFACES_PER_PART < cached_model(dataset).rank:
        return _basis_part(dataset, index)
    if kind == "face.json" and index < count:
        return _face_file(dataset, index)
    if kind == "thumbnails.jpg" and index * _sheet_layout(dataset)[1] < count:
        return _thumbnails(dataset, index)
    if kind == "small.json" and index == 0:
        return _small_faces(dataset)
    if kind == "pixels.bin" and index < count:
        return gzip.compress(dataset.images[index].tobytes(), compresslevel=1)
    if kind == "jpegs.json" and index < count:
        return _jpegs(dataset, index)
    if kind == "crowd.json" and index == 0:
        return _crowd(dataset)
    if kind == "probe.json":
        return _probe(dataset, index)
    return None


@shared.remember
def manifest(dataset: Dataset) -> bytes:
    model, basis = cached_model(dataset), _basis(dataset)
    (thumbnail_h, thumbnail_w), per_sheet = _sheet_layout(dataset)
    lowest, highest = measures.extremes(all_weights(dataset), EXTREMES)
    spread_of_pixels = measures.typical_error(model, len(dataset.images))[0]
    return zipped_json(
        {
            "count": len(dataset.images),
            "height": basis.mean.shape[0],
            "width": basis.mean.shape[1],
            "rank": model.rank,
            "perPart": EIGENFACES_PER_PART,
            "mean": basis.mean.ravel().round(2).tolist(),
            "steps": basis.steps.tolist(),
            "kept": model.kept.tolist(),
            "spreads": short(np.sqrt(model.variances), 7),
            "lowest": lowest.tolist(),
            "highest": highest.tolist(),
            # The ends of the colour scales.
            "residualLimit": max(1, 10 * round(spread_of_pixels / 5)),
            "eigenfaceLimit": measures.eigenface_limit(model),
            "noun": dataset.traits.noun,
            "people": [
                {"name": group.name, "faces": group.members.tolist()}
                for group in naming.people(dataset)
            ],
            "labels": {
                naming.label_title(dataset, label): values.astype(str).tolist()
                for label, values in dataset.labels.items()
                if label != naming.main_label(dataset)
            },
            "sheets": {
                "height": thumbnail_h,
                "width": thumbnail_w,
                "columns": SHEET_COLUMNS,
                "perSheet": per_sheet,
            },
        }
    )


def face(model: Model, image: Array) -> dict[str, object]:
    """All that the browser needs to rebuild one image at any k."""
    pixels = to_pixels(shrink(image, display_size(model)))
    errors = measures.per_pixel(measures.error_curve(model, image), image.size)
    return {
        "pixels": text_of(pixels),
        "weights": short(model.project(image), 7),
        "errors": errors.round(4).tolist(),
    }


@shared.remember
def _face_file(dataset: Dataset, index: int) -> bytes:
    return zipped_json(face(cached_model(dataset), dataset.images[index]))


@shared.remember
def _crowd(dataset: Dataset) -> bytes:
    """The weights of the set's faces, or as many as are light to send, for `mix/crowd.js`."""
    weights = all_weights(dataset)
    faces = np.arange(0, len(weights), -(-len(weights) // CROWD_FACES))
    chosen = weights[faces, : CROWD_VALUES // len(faces)]
    step = float(np.abs(chosen).max()) / CROWD_LEVELS
    codes = text_of(np.rint(chosen / step).astype("<i2"))
    return zipped_json(
        {"faces": faces.tolist(), "depth": chosen.shape[1], "step": step, "codes": codes}
    )


@shared.remember
def _probe(dataset: Dataset, index: int) -> bytes | None:
    probe = recognition_payloads.probe_file(dataset, index)
    return zipped_json(probe) if probe else None


@shared.remember
def _small_faces(dataset: Dataset) -> bytes:
    return zipped_json(lesson_payloads.small(dataset))


@shared.remember
def _jpegs(dataset: Dataset, index: int) -> bytes:
    return zipped_json(lesson_payloads.jpegs(dataset, index))


@shared.remember
def _basis(dataset: Dataset) -> CompactBasis:
    return compact_basis(cached_model(dataset), all_weights(dataset))


@shared.remember
def _basis_part(dataset: Dataset, index: int) -> bytes:
    """Codes folded to unsigned (0, -1, 1, -2, ...): all the low bytes, then all the high ones.

    Most high bytes are then zero, and side by side they compress to almost nothing.
    """
    start = index * EIGENFACES_PER_PART
    codes = _basis(dataset).codes[start : start + EIGENFACES_PER_PART].ravel()
    folded = ((codes << 1) ^ (codes >> 15)).astype("<u2")
    return gzip.compress(folded.view(np.uint8).reshape(-1, 2).T.tobytes(), compresslevel=1)


@shared.remember
def _thumbnails(dataset: Dataset, index: int) -> bytes:
    size, per_sheet = _sheet_layout(dataset)
    images = dataset.images[index * per_sheet : (index + 1) * per_sheet]
    sheet = to_sheet(shrink_pixels(images, size), SHEET_COLUMNS)
    return gzip.compress(jpeg_of(sheet), compresslevel=1)


def _sheet_layout(dataset: Dataset) -> tuple[tuple[int, int], int]:
    """The size of a thumbnail, and how many share a sheet."""
    h, w = size_within(dataset.images.shape[1:], THUMBNAIL_PIXELS)
    return (h, w), min(2000, SHEET_PIXELS // (h * w))


def zipped_json(value: object) -> bytes:
    return gzip.compress(
        json.dumps(value, separators=(",", ":")).encode(), compresslevel=6, mtime=0
    )
