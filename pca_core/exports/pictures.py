"""Draw stacks of images, with captions, as one picture."""

import io
import math
import unicodedata
import warnings
from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image, ImageDraw, ImageFont

from pca_core import checks
from pca_core.arrays import Array, to_pixels
from pca_core.errors import InputError
from pca_core.images.channels import as_kind
from pca_core.images.colours import ABOUT_GREY, drawn, eigenface_limit
from pca_core.pca import Model
from pca_core.runtime.paths import ASSETS

CAPTION_HEIGHT = 36
GAP = 8
TILE_HEIGHT = 168
GALLERY_TILES = 48
GALLERY_COLUMNS = 8
MOST_TILES = 1000
CAPTION_SIZES = (20, 17, 14, 12)  # the largest that fits is used


def gallery_png(model: Model, k: int) -> bytes:
    """Draw the mean and up to 47 eigenfaces, each with its share of the variance, as a PNG."""
    limit = eigenface_limit(model.eigenfaces)
    shares = np.diff(model.kept)
    tiles = [_captioned(model.mean, "mean")]
    for i, eigenface in enumerate(model.eigenfaces[: min(k, GALLERY_TILES - 1)]):
        caption = f"{i + 1}: {100 * shares[i]:.3g} %"
        tiles.append(_captioned(drawn(eigenface / limit), caption))
    gallery = _laid_out(tiles, least_width=1000, room_below=GAP + CAPTION_HEIGHT)
    foot = gallery.height - CAPTION_HEIGHT
    is_colour = model.mean.ndim == 3
    bar = drawn(as_kind(np.tile(np.linspace(-1, 1, 160), (24, 1)), is_colour))
    gallery.paste(Image.fromarray(bar), (0, foot))
    reading = (
        ABOUT_GREY
        if is_colour
        else "With a positive weight, the red areas get brighter and the blue areas darker."
    )
    key = f"-{limit:g} to +{limit:g}. {reading}"
    ImageDraw.Draw(gallery).text((170, foot), key, "black", _font(17))
    file = io.BytesIO()
    gallery.save(file, "PNG")
    return file.getvalue()


def sheet(
    images: ArrayLike, captions: Sequence[object] | None = None, signed: bool = False
) -> Image.Image:
    """Draw a stack as one picture, in rows of eight. A notebook displays it.

    `signed` is for eigenfaces and residuals: one scale for all, with zero in its middle.
    Other values are levels from 0 to 255, or from 0 to 1 if none is much above that.

    >>> from pca_core import fit, load_dataset
    >>> model = fit(load_dataset("digits").images)
    >>> sheet(model.eigenfaces[:8], signed=True).mode
    'RGB'
    """
    stack = _as_stack(checks.as_numbers(images, "images"))
    if (
        stack.ndim < 3
        or stack.shape[3:] not in ((), (3,))
        or not 0 < len(stack) <= MOST_TILES
        or not stack.size
    ):
        raise InputError(f"The images have shape {stack.shape}. Pass a stack of 1 to {MOST_TILES}.")
    texts = [""] * len(stack) if captions is None else _as_texts(captions)
    if len(texts) != len(stack):
        raise InputError(
            f"There are {len(stack)} images and {len(texts)} captions. "
            "Give one caption for each image."
        )
    limit = 3 * np.sqrt(np.square(stack, dtype=float).mean()) or 1
    gain = 255.0 if stack.max() < 2 else 1.0  # a reconstruction overshoots a little
    shown = (drawn(image / limit) if signed else gain * image for image in stack)
    return _laid_out([_captioned(*pair) for pair in zip(shown, texts, strict=True)])


def _as_stack(images: Array) -> Array:
    """Return images as a stack, also if there is only one. Transparency is dropped."""
    is_one_in_colour = images.ndim == 3 and images.shape[2] in (3, 4) and images.shape[1] > 8
    if is_one_in_colour:
        return images[None, ..., :3]
    return images[None] if images.ndim == 2 else images


def _as_texts(captions: Sequence[object]) -> list[str]:
    # macOS writes an accent in a file's name apart from its letter.
    texts = [unicodedata.normalize("NFC", " ".join(str(each).split())) for each in captions]
    font = _font(CAPTION_SIZES[0])
    box = bytes(font.getmask("\U0010ffff"))  # what the font draws for a letter that it lacks
    if lacking := sorted(c for c in set("".join(texts)) if bytes(font.getmask(c)) == box):
        warnings.warn(f"The font lacks {' '.join(lacking[:10])}, and draws boxes.", stacklevel=3)
    return texts


@cache
def _font(size: int) -> ImageFont.FreeTypeFont:
    """Load a font that has accents, which Pillow's own lacks."""
    return ImageFont.truetype(ASSETS / "font" / "DejaVuSans.ttf", size)


def _laid_out(tiles: list[Image.Image], least_width: int = 0, room_below: int = 0) -> Image.Image:
    (width, height) = tiles[0].size
    columns = min(len(tiles), GALLERY_COLUMNS)
    across = columns * (width + GAP) - GAP
    down = math.ceil(len(tiles) / columns) * height
    picture = Image.new("RGB", (max(across, least_width), down + room_below), "white")
    for place, tile in enumerate(tiles):
        picture.paste(tile, (place % columns * (width + GAP), place // columns * height))
    return picture


def _captioned(image: Array, caption: str) -> Image.Image:
    height = TILE_HEIGHT
    h, w = image.shape[:2]
    width = min(max(1, round(height * w / h)), 4 * height)
    blocky = Image.Resampling.NEAREST if max(h, w) < 40 else None
    picture = Image.fromarray(to_pixels(image)).resize((width, height), blocky)
    panel = Image.new(picture.mode, (width, height + CAPTION_HEIGHT), "white")
    panel.paste(picture)
    middle = (width / 2, height + CAPTION_HEIGHT / 2)
    fitting = (size for size in CAPTION_SIZES if _font(size).getlength(caption) <= width)
    font = _font(next(fitting, CAPTION_SIZES[-1]))
    ImageDraw.Draw(panel).text(middle, caption, "black", font, anchor="mm")
    return panel
