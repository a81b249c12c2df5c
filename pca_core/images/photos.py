"""Reading a photo as people really save it."""

import functools
import io
import math
import os
import struct
from pathlib import Path

import numpy as np
from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError

from pca_core.arrays import Pixels, to_pixels
from pca_core.errors import InputError

MAX_BYTES = 50 * 2**20
MAX_PIXELS = 120_000_000
LONGEST_SIDE = 2048

# Pillow's names. JPEG includes MPO, and PPM includes PGM.
FORMATS = ("JPEG", "PNG", "AVIF", "HEIF", "WEBP", "GIF", "BMP", "TIFF", "PPM")
FORMATS_IN_WORDS = "JPEG, PNG, HEIC, WebP, AVIF, GIF, BMP, TIFF or PGM/PPM"
# What Pillow's decoders raise for bytes that make no sense.
DAMAGE = (OSError, ValueError, SyntaxError, EOFError, RuntimeError, TypeError, struct.error)
TOO_MANY_PIXELS = f"The limit is {MAX_PIXELS // 10**6} megapixels: save a smaller copy."


def load_photo(path_or_bytes: str | os.PathLike[str] | bytes) -> Pixels:
    """An upright grey image, (h, w), shrunk if need be to 2048 pixels on its longer side."""
    return decode_photo(_read(path_or_bytes), LONGEST_SIDE)


def decode_photo(content: bytes, longest_side: int) -> Pixels:
    _prepare_pillow()
    try:
        with Image.open(io.BytesIO(content), formats=FORMATS) as image:
            if image.width * image.height > MAX_PIXELS:
                size = f"{image.width:,} x {image.height:,}"
                raise InputError(f"The photo is {size} pixels. {TOO_MANY_PIXELS}")
            return _decode(image, longest_side)
    except InputError:
        raise
    except Image.DecompressionBombError as error:
        raise InputError(f"The photo has far too many pixels. {TOO_MANY_PIXELS}") from error
    except UnidentifiedImageError as error:
        raise InputError(
            f"The file is not an image, or its start is damaged. Use {FORMATS_IN_WORDS}."
        ) from error
    except DAMAGE as error:
        raise InputError("The image is cut off or damaged. Save or copy it again.") from error


def check_file_size(size: int) -> None:
    if size == 0:
        raise InputError("The file is empty. Save or copy the photo again.")
    if size > MAX_BYTES:
        raise InputError(
            f"The file is {math.ceil(size / 2**20):,} MB. "
            f"The limit is {MAX_BYTES // 2**20} MB: save a smaller copy."
        )


def _read(source: str | os.PathLike[str] | bytes) -> bytes:
    if not isinstance(source, str | os.PathLike):
        check_file_size(len(source))
        return source
    path = Path(source).expanduser()
    try:
        check_file_size(path.stat().st_size)
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}. Check the path.") from error


@functools.cache
def _prepare_pillow() -> None:
    import pillow_heif

    pillow_heif.register_heif_opener(thumbnails=False)
    # Pillow would warn about photos that are within our limit.
    if Image.MAX_IMAGE_PIXELS:
        Image.MAX_IMAGE_PIXELS = max(Image.MAX_IMAGE_PIXELS, MAX_PIXELS)


def _decode(image: Image.Image, longest_side: int) -> Pixels:
    # A JPEG can be decoded straight to grey, and at a half, quarter or eighth of its size.
    reduction = math.ceil(max(image.size) / longest_side)
    image.draft("L", (max(1, image.width // reduction), max(1, image.height // reduction)))
    image.load()

    grey = _to_grey(image)
    grey.thumbnail((longest_side, longest_side), Image.Resampling.HAMMING)

    # Only the orientation goes along: Pillow rewrites all tags when it turns a photo, and
    # fails on the odd ones that some cameras leave.
    small = Image.fromarray(np.asarray(grey))
    small.getexif()[ExifTags.Base.Orientation] = image.getexif().get(ExifTags.Base.Orientation, 1)
    ImageOps.exif_transpose(small, in_place=True)
    return np.array(small)


def _to_grey(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):
        # 16 bits a pixel. Pillow's own conversion would clip all but the darkest to white.
        return Image.fromarray(to_pixels(np.asarray(image, np.float32) / 257))
    if image.mode == "F":
        values = np.nan_to_num(np.asarray(image))
        return Image.fromarray(to_pixels(values * 255 if values.max() < 2 else values))
    if image.mode == "LAB":
        return image.convert("RGB").convert("L")
    if image.has_transparency_data:
        # Over white, as a viewer shows it. The colour under a transparent pixel is arbitrary.
        colour, paper = image.convert("RGBA"), Image.new("L", image.size, 255)
        paper.paste(colour.convert("L"), mask=colour.getchannel("A"))
        return paper
    return image.convert("L")
