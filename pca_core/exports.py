"""Files to take away: pictures, an animation and tables."""

import csv
import io
from collections.abc import Iterable, Sequence

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from pca_core.arrays import Array, to_pixels
from pca_core.pca import Model

PICTURE_HEIGHT, CAPTION_HEIGHT, GAP = 304, 36, 8
STRIP_KS = (0, 10, 30, 100, 300)
ANIMATION_FRAMES, FRAME_MS, HOLD_MS = 60, 90, 1500


def strip_png(model: Model, image: Array) -> bytes:
    """Reconstructions from the mean face to the rank, then the image itself, left to right."""
    ks = [*(k for k in STRIP_KS if k < model.rank), model.rank]
    panels = [*_rebuilt(model, image, ks), _captioned(image, "original")]
    width, height = panels[0].size
    strip = Image.new("L", (len(panels) * (width + GAP) - GAP, height), 255)
    for place, panel in enumerate(panels):
        strip.paste(panel, (place * (width + GAP), 0))
    return _saved(strip, "PNG")


def animation_gif(model: Model, image: Array) -> bytes:
    """From the mean face to the rank, slowly at first, where each eigenface changes most."""
    ks = np.unique(np.rint(np.geomspace(1, model.rank + 1, ANIMATION_FRAMES)).astype(int) - 1)
    first, *rest = _rebuilt(model, image, ks.tolist())
    durations = [HOLD_MS // 2, *[FRAME_MS] * (len(rest) - 1), HOLD_MS]
    return _saved(first, "GIF", save_all=True, append_images=rest, duration=durations, loop=0)


def face_weights_csv(model: Model, image: Array) -> bytes:
    weights = model.project(image)
    rows = zip(range(1, model.rank + 1), weights, weights / np.sqrt(model.variances), strict=True)
    return _csv(["eigenface", "weight", "weight_in_standard_deviations"], rows)


def _csv(head: Sequence[str], rows: Iterable[Iterable[object]]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(head)
    writer.writerows(rows)
    return text.getvalue().encode()


def _rebuilt(model: Model, image: Array, ks: Sequence[int]) -> list[Image.Image]:
    weights = model.project(image)
    return [_captioned(model.reconstruct(weights[:k]), f"k = {k}") for k in ks]


def _captioned(image: Array, caption: str) -> Image.Image:
    h, w = image.shape
    width = max(1, round(PICTURE_HEIGHT * w / h))
    panel = Image.new("L", (width, PICTURE_HEIGHT + CAPTION_HEIGHT), 255)
    panel.paste(Image.fromarray(to_pixels(image)).resize((width, PICTURE_HEIGHT)))
    middle = (width / 2, PICTURE_HEIGHT + CAPTION_HEIGHT / 2)
    ImageDraw.Draw(panel).text(middle, caption, 0, ImageFont.load_default(22), anchor="mm")
    return panel


def _saved(image: Image.Image, kind: str, **options: object) -> bytes:
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()
