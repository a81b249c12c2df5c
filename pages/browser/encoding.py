"""Pictures and arrays in the forms in which they travel to the browser."""

import base64
import io

from PIL import Image

from pca_core.arrays import Array, Pixels


def text_of(content: Array | bytes) -> str:
    """Base 64, which `bytes` in `live/face-set.js` reads."""
    return base64.b64encode(content if isinstance(content, bytes) else content.tobytes()).decode()


def jpeg_of(image: Pixels, quality: int = 80, longest_side: int | None = None) -> bytes:
    picture, file = Image.fromarray(image), io.BytesIO()
    if longest_side:
        picture.thumbnail((longest_side, longest_side))
    picture.save(file, "JPEG", quality=quality)
    return file.getvalue()
