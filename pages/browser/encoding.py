"""Encode pictures and arrays for their way to the browser."""

import base64
import io

import numpy as np
from PIL import Image

from pca_core.arrays import Array, Pixels


def text_of(content: Array | bytes) -> str:
    """Encode bytes as Base64, which `bytes` in `js/face-set.js` reads."""
    return base64.b64encode(content if isinstance(content, bytes) else content.tobytes()).decode()


def jpeg_of(image: Pixels, quality: int = 80) -> bytes:
    file = io.BytesIO()
    Image.fromarray(image).save(file, "JPEG", quality=quality)
    return file.getvalue()


def short(values: Array, digits: int) -> list[float]:
    """Round values to the significant digits that a screen shows, to make a message smaller."""
    values = np.asarray(values, np.float64)
    decimals = digits - 1 - np.floor(np.log10(np.abs(values) + (values == 0)))
    # Each step uses a whole power of ten, which is exact, so that no stray digits come up.
    up = 10 ** decimals.clip(0, 300)
    down = 10 ** (-decimals).clip(0)
    rounded = (np.rint(values * up / down) * down / up).tolist()
    return [int(value) if value.is_integer() else value for value in rounded]
