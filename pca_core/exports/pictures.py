"""Pictures and an animation."""

import io
import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image, ImageDraw, ImageFont

from pca_core import checks
from pca_core.arrays import Array, to_pixels
from pca_core.errors import InputError
from pca_core.images.channels import as_kind
from pca_core.images.colours import ABOUT_GREY, drawn, eigenface_limit
from pca_core.images.tone import Cut
from pca_core.pca import Model

PICTURE_HEIGHT = 304
CAPTION_HEIGHT = 36
GAP = 8
ANIMATION_FRAMES = 60
FRAME_MS = 90
HOLD_MS = 1500
TILE_HEIGHT = 168
GALLERY_TILES = 48
GALLERY_COLUMNS = 8
MOST_TILES = 1000


def animation_gif(model: Model, face: Cut) -> bytes:
    """From the mean face to the rank, slowly at first, where each eigenface changes most."""
    ks = np.unique(np.rint(np.geomspace(1, model.rank + 1, ANIMATION_FRAMES)).astype(int) - 1)
    first, *rest = _rebuilt(model, face, ks.tolist())
    durations = [HOLD_MS // 2, *[FRAME_MS] * (len(rest) - 1), HOLD_MS]
    return _saved(first, "GIF", save_all=True, append_images=rest, duration=durations, loop=0)


def gallery_png(model: Model, k: int) -> bytes:
    """The mean and up to 47 eigenfaces, each with its share of the variance, over a colour bar."""
    limit = eigenface_limit(model.eigenfaces)
    shares = np.diff(model.kept)
    tiles = [_captioned(model.mean, "mean", TILE_HEIGHT)]
    for i, eigenface in enumerate(model.eigenfaces[: min(k, GALLERY_TILES - 1)]):
        caption = f"{i + 1}: {100 * shares[i]:.3g} %"
        tiles.append(_captioned(drawn(eigenface / limit), caption, TILE_HEIGHT))
    gallery = _laid_out(tiles, least_width=1000, room_below=GAP + CAPTION_HEIGHT)
    foot = gallery.height - CAPTION_HEIGHT
    is_colour = model.mean.ndim == 3
    bar = drawn(as_kind(np.tile(np.linspace(-1, 1, 160), (24, 1)), is_colour))
    gallery.paste(Image.fromarray(bar), (0, foot))
    reading = ABOUT_GREY if is_colour else "A positive weight brightens red and darkens blue."
    key = f"-{limit:g} to +{limit:g}. {reading}"
    ImageDraw.Draw(gallery).text((170, foot), key, "black", ImageFont.load_default(20))
    return _saved(gallery, "PNG")


def sheet(
    images: ArrayLike, captions: Sequence[object] | None = None, signed: bool = False
) -> Image.Image:
    """One picture of a stack, in rows of eight. A notebook displays it.

    `signed` is for eigenfaces and residuals: one scale for all, with zero in its middle.
    """
    stack = checks.as_numbers(images, "images")
    stack = stack[None] if stack.ndim == 2 else stack
    if (
        stack.ndim < 3
        or stack.shape[3:] not in ((), (3,))
        or not 0 < len(stack) <= MOST_TILES
        or not stack.size
    ):
        raise InputError(f"The images have shape {stack.shape}. Pass a stack of 1 to {MOST_TILES}.")
    texts = [""] * len(stack) if captions is None else list(map(str, captions))
    if len(texts) != len(stack):
        raise InputError(f"There are {len(stack)} images and {len(texts)} captions. Give as many.")
    limit = 3 * np.sqrt(np.square(stack, dtype=float).mean()) or 1
    shown = (drawn(image / limit) if signed else image for image in stack)
    return _laid_out([_captioned(*pair, TILE_HEIGHT) for pair in zip(shown, texts, strict=True)])


def _laid_out(tiles: list[Image.Image], least_width: int = 0, room_below: int = 0) -> Image.Image:
    (width, height) = tiles[0].size
    columns = min(len(tiles), GALLERY_COLUMNS)
    across = columns * (width + GAP) - GAP
    down = math.ceil(len(tiles) / columns) * height
    picture = Image.new("RGB", (max(across, least_width), down + room_below), "white")
    for place, tile in enumerate(tiles):
        picture.paste(tile, (place % columns * (width + GAP), place // columns * height))
    return picture


def _rebuilt(model: Model, face: Cut, ks: Sequence[int]) -> list[Image.Image]:
    weights = model.project(face.matched)
    return [_captioned(face.undone(model.reconstruct(weights[:k])), f"k = {k}") for k in ks]


def _captioned(image: Array, caption: str, height: int = PICTURE_HEIGHT) -> Image.Image:
    h, w = image.shape[:2]
    width = min(max(1, round(height * w / h)), 4 * height)
    blocky = Image.Resampling.NEAREST if max(h, w) < 40 else None
    picture = Image.fromarray(to_pixels(image)).resize((width, height), blocky)
    panel = Image.new(picture.mode, (width, height + CAPTION_HEIGHT), "white")
    panel.paste(picture)
    middle = (width / 2, height + CAPTION_HEIGHT / 2)
    ImageDraw.Draw(panel).text(middle, caption, "black", ImageFont.load_default(22), anchor="mm")
    return panel


def _saved(image: Image.Image, kind: str, **options: object) -> bytes:
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()
