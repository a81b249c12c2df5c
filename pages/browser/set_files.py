"""Make the files that describe a set to the browser. `js/face-set.js` reads them."""

import hashlib

import numpy as np

from pages.browser import naming
from pages.browser.encoding import jpeg_of, short, text_of
from pages.server import browser_code, files_of_sets
from pages.server.files_of_sets import set_file
from pca_core import Dataset, Model, measures
from pca_core.arrays import Array, to_pixels
from pca_core.exports.compact import CompactBasis, compact_basis, display_size
from pca_core.images.colours import ABOUT_GREY, eigenface_limit
from pca_core.images.resize import shrink_one, shrink_pixels, size_within
from pca_core.images.sheets import to_sheet
from pca_core.runtime.cache import shared
from pca_core.runtime.disk_cache import cached_if_slow
from pca_core.runtime.fits import all_weights, cached_model
from pca_core.standardised import Standardised

# The first picture waits for one part of the basis only.
FIRST_PART = 10
EIGENFACES_PER_PART = 32
VALUES_PER_PART = 480_000
THUMBNAIL_PIXELS = 112 * 92
SHEET_PIXELS = 100 * THUMBNAIL_PIXELS
SHEET_COLUMNS = 20
EXTREMES = 4
FACES_AT_ONCE = 20
MANY_WEIGHTS = 2000


def image_count(dataset: Dataset) -> int:
    return len(dataset.images)


def warm_up(dataset: Dataset, *kinds: str) -> None:
    """Make the manifest, and every file of these kinds."""
    for kind in ("manifest.json", *kinds):
        index = 0
        while files_of_sets.file(dataset, kind, index):
            index += 1


@set_file("manifest.json")
def manifest(dataset: Dataset, _: int) -> object:
    model, basis = cached_model(dataset), _basis(dataset)
    (thumbnail_h, thumbnail_w), per_sheet = _sheet_layout(dataset)
    spread_of_pixels = measures.typical_error(model, len(dataset.whole.images))[0]
    return {
        "count": len(dataset.images),
        "height": basis.mean.shape[0],
        "width": basis.mean.shape[1],
        "isColour": dataset.is_colour,
        "d": model.mean.size,
        "rank": model.rank,
        "mean": basis.mean.ravel().round(2).tolist(),
        "steps": basis.steps.tolist(),
        "scale": _scale(model, display_size(dataset)),
        "kept": model.kept.tolist(),
        "spreads": short(np.sqrt(model.variances), 7),
        "lowest": _prepared(dataset)["lowest"].tolist(),
        "highest": _prepared(dataset)["highest"].tolist(),
        # The ends of the colour scales.
        "residualLimit": max(1, 10 * round(spread_of_pixels / 5)),
        "eigenfaceLimit": eigenface_limit(model.eigenfaces),
        "noun": dataset.traits.noun,
        "words": naming.words(dataset),
        "aboutGrey": ABOUT_GREY,
        "origins": dataset.traits.origins,
        "people": [
            {"name": group.name, "faces": group.members.tolist()}
            for group in naming.people(dataset)
        ],
        "labels": {
            naming.label_title(dataset, label): [
                naming.group_name(dataset, label, value) for value in values.tolist()
            ]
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


def _scale(model: Model, size: tuple[int, int]) -> list[float] | None:
    if not isinstance(model, Standardised):
        return None
    return short(shrink_one(model.scale, size).ravel(), 5)


@set_file("face.json", image_count)
def _face_file(dataset: Dataset, index: int) -> object:
    """Return all that the browser needs to rebuild one fitted image at any k."""
    model = cached_model(dataset)
    image = dataset.images[index]
    errors = np.empty(0)  # the browser adds up the weights that are left out
    if isinstance(model, Standardised):
        errors = measures.per_pixel(measures.error_curve(model, image), image.size)
    block, place = divmod(index, FACES_AT_ONCE)
    weights = _weights_of(dataset, block)[place]
    if not isinstance(model, Standardised):
        # This changes no pixel by more than about a tenth of a grey level.
        weights = weights.round(1 if model.rank > MANY_WEIGHTS else 2)
    # One file has the whole basis at hand, and that gives the pixels back.
    has_pixels = not dataset.traits.excerpt or isinstance(model, Standardised)
    shown = to_pixels(shrink_one(image, display_size(dataset)))
    return {
        "pixels": text_of(shown) if has_pixels else None,
        "weights": short(weights, 6),
        "errors": short(errors.round(4), 5),
    }


@shared.remember
def _weights_of(dataset: Dataset, block: int) -> Array:
    """Return the weights of a block of faces.

    Reading the basis takes most of the time, so several faces cost little more than one.
    """
    start = block * FACES_AT_ONCE
    return cached_model(dataset).project(dataset.images[start : start + FACES_AT_ONCE])


@shared.remember
def _prepared(dataset: Dataset) -> dict[str, Array]:
    """Compute all that needs every image's weights, so that a stored set can open without them."""
    model = cached_model(dataset)
    originals = dataset.originals

    def make() -> dict[str, Array]:
        # Derived copies lie no farther out than their originals, and are often most of the work.
        weights = (
            model.project(dataset.images[originals])
            if dataset.traits.origins
            else all_weights(dataset)
        )
        ends = measures.extremes(weights, EXTREMES)
        lowest, highest = (originals[places] for places in ends)
        return {
            **vars(compact_basis(model, weights, display_size(dataset))),
            "lowest": lowest,
            "highest": highest,
        }

    if dataset.traits.excerpt:
        return make()
    # Where two variances are equal, another fit of the same pixels may choose other eigenfaces.
    of_this_fit = hashlib.sha256(model.variances.tobytes() + originals.tobytes()).hexdigest()
    return cached_if_slow(dataset, "display", make, f"{browser_code.VERSION} {of_this_fit}")


def _basis(dataset: Dataset) -> CompactBasis:
    return CompactBasis(*(_prepared(dataset)[name] for name in ("mean", "codes", "steps")))


def _parts(dataset: Dataset) -> list[Array]:
    basis = _basis(dataset)
    count = max(1, min(EIGENFACES_PER_PART, VALUES_PER_PART // basis.mean.size))
    return np.split(basis.codes, range(min(FIRST_PART, count), len(basis.codes), count))


def parts_holding(dataset: Dataset, k: int) -> int:
    """Count the files of the basis that hold its first k eigenfaces."""
    return int(np.searchsorted(np.cumsum([len(part) for part in _parts(dataset)]), k)) + 1


@set_file("basis.bin", lambda dataset: len(_parts(dataset)))
def _basis_part(dataset: Dataset, index: int) -> bytes:
    """Return one part of the basis as bytes.

    Codes are made unsigned in the order 0, -1, 1, -2 and so on. All the low bytes come first, and
    then all the high ones.

    Most high bytes are then zero, and side by side they compress to almost nothing.
    """
    codes = _parts(dataset)[index].ravel()
    folded = ((codes << 1) ^ (codes >> 15)).astype("<u2")
    return folded.view(np.uint8).reshape(-1, 2).T.tobytes()


def sheets_holding(dataset: Dataset, count: int) -> int:
    """Count the sheets that hold the thumbnails of the first so many images."""
    return -(-count // _sheet_layout(dataset)[1])


@set_file("thumbnails.jpg", lambda dataset: sheets_holding(dataset, len(dataset.images)))
def _thumbnails(dataset: Dataset, index: int) -> bytes:
    size, per_sheet = _sheet_layout(dataset)
    images = dataset.images[index * per_sheet : (index + 1) * per_sheet]
    return jpeg_of(to_sheet(shrink_pixels(images, size), SHEET_COLUMNS))


def _sheet_layout(dataset: Dataset) -> tuple[tuple[int, int], int]:
    """Return the size of a thumbnail, and how many share a sheet."""
    h, w = size_within(dataset.images.shape[1:], THUMBNAIL_PIXELS)
    return (h, w), min(2000, SHEET_PIXELS // (h * w))
