"""Read a photo as people really save it."""

import functools
import io
import math
import os
import struct
from collections.abc import Callable, Iterator
from typing import BinaryIO

import numpy as np
from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError

from pca_core import checks
from pca_core.arrays import Pixels, to_pixels
from pca_core.errors import InputError
from pca_core.images.archives import too_large, user_path
from pca_core.images.channels import as_kind

MAX_BYTES = 50 * 2**20
MAX_PIXELS = 120_000_000
LONGEST_SIDE = 2048
STRIP_PIXELS = 1_000_000
BYTES_A_PIXEL = {"L": 1, "1": 2, "P": 2, "I;16": 3, "I;16B": 3}  # decoded, and then as grey

# Pillow's names. JPEG includes MPO, and PPM includes PGM.
FORMATS = ("JPEG", "PNG", "AVIF", "HEIF", "WEBP", "GIF", "BMP", "TIFF", "PPM")
FORMATS_IN_WORDS = "JPEG, PNG, HEIC, WebP, AVIF, GIF, BMP, TIFF or PGM/PPM"
# What Pillow's decoders raise for bytes that make no sense.
DAMAGE = (OSError, ValueError, SyntaxError, EOFError, RuntimeError, TypeError, struct.error)
TOO_MANY_PIXELS = f"The limit is {MAX_PIXELS // 10**6} megapixels: save a smaller copy."


# Told how many bytes are about to be taken. It may raise an InputError.
Claim = Callable[[int], object]
PhotoFile = str | os.PathLike[str] | bytes | BinaryIO


def load_photo(
    path_or_bytes: PhotoFile, *, colour: bool = False, size: tuple[int, int] | None = None
) -> Pixels:
    """Load a photo upright, as grey (h, w) or RGB (h, w, 3), with at most 2048 pixels a side.

    With a `size`, (h, w), it is the largest middle part of those proportions, resized.

    >>> file = io.BytesIO()
    >>> Image.new("RGB", (400, 300), "white").save(file, "JPEG")
    >>> load_photo(file.getvalue(), size=(112, 92)).shape
    (112, 92)
    """
    photo = as_kind(decode_photo(_read(path_or_bytes), colour=colour)[0], colour)
    if size is None:
        return photo
    if max(size := checks.as_size(size, "size")) > LONGEST_SIDE:
        raise InputError(f"size is {size}. The longest side can be {LONGEST_SIDE} pixels.")
    return fitted_to(photo, size)


def fitted_to(photo: Pixels, size: tuple[int, int]) -> Pixels:
    """Resize a photo and cut off its margins, because stretching would change the face."""
    return np.array(ImageOps.fit(Image.fromarray(photo), size[::-1], Image.Resampling.HAMMING))


def decode_photo(
    content: bytes,
    longest_side: int = LONGEST_SIDE,
    claim: Claim = lambda _: None,
    colour: bool = False,
) -> tuple[Pixels, float | None]:
    """Return the photo, and if it has more than 8 bits a pixel, the value that was taken for white.

    With `colour`, it is grey only if the file shows no colour.
    """
    check_file_size(len(content))
    _prepare_pillow()
    try:
        with Image.open(io.BytesIO(content), formats=FORMATS) as image:
            if image.width * image.height > MAX_PIXELS:
                size = f"{image.width:,} x {image.height:,}"
                raise InputError(f"The photo is {size} pixels. {TOO_MANY_PIXELS}")
            return _decode(image, longest_side, claim, "RGB" if colour else "L")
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


def white_of(highest: float, is_float: bool) -> float:
    """Return the value of white.

    Files do not say how many bits they use, so take the fewest that fit.
    """
    if is_float and highest < 2:
        return 1
    usual = (2**bits - 1 for bits in (8, 10, 12, 14, 16))
    return next((white for white in usual if highest <= white * (1.2 if is_float else 1)), highest)


def check_file_size(size: int) -> None:
    if size == 0:
        raise InputError("The file is empty. Save or copy the photo again.")
    if size > MAX_BYTES:
        raise too_large(size, MAX_BYTES)


def _read(source: PhotoFile) -> bytes:
    if isinstance(source, bytes | bytearray | memoryview):
        return source
    try:
        if not isinstance(source, str | os.PathLike):
            if not isinstance(source.read(0), bytes):
                raise InputError("The file is open as text. Open it with mode 'rb'.")
            return source.read()
        path = user_path(source)
        check_file_size(path.stat().st_size)
        return path.read_bytes()
    except InputError:
        raise
    except (OSError, ValueError, AttributeError) as error:
        reason = getattr(error, "strerror", None) or "it is not a path, bytes or an open file"
        raise InputError(f"{source!s:.200} cannot be read: {reason}. Check the path.") from error


@functools.cache
def _prepare_pillow() -> None:
    import pillow_heif

    pillow_heif.register_heif_opener(thumbnails=False)
    # Pillow would warn about photos that are within our limit.
    if Image.MAX_IMAGE_PIXELS:
        Image.MAX_IMAGE_PIXELS = max(Image.MAX_IMAGE_PIXELS, MAX_PIXELS)


def _decode(
    image: Image.Image, longest_side: int, claim: Claim, mode: str
) -> tuple[Pixels, float | None]:
    mode = "L" if Image.getmodebase(image.mode) == "L" and image.mode != "P" else mode
    # A JPEG can be decoded straight to grey, and at a half, quarter or eighth of its size.
    reduction = math.ceil(max(image.size) / longest_side)
    image.draft(mode, (max(1, image.width // reduction), max(1, image.height // reduction)))
    converts = image.mode != mode or image.has_transparency_data
    each = BYTES_A_PIXEL.get(image.mode, 5)
    if converts and mode == "RGB":
        each += 3
    claim(image.width * image.height * each)
    image.load()

    plain = image
    white = None
    if image.mode.startswith(("I", "F")):
        highest = max(
            np.nan_to_num(np.asarray(strip), posinf=0).max() for _, strip in _strips(image)
        )
        white = white_of(float(highest), image.mode == "F")
    if converts:
        plain = Image.new(mode, image.size)
        for top, strip in _strips(image):
            plain.paste(_converted(strip, mode, white), (0, top))
    orientation = image.getexif().get(ExifTags.Base.Orientation, 1)
    plain.thumbnail((longest_side, longest_side), Image.Resampling.HAMMING)

    # Only the orientation goes along: Pillow rewrites all tags when it turns a photo, and
    # fails on the odd ones that some cameras leave.
    small = Image.fromarray(np.asarray(plain))
    small.getexif()[ExifTags.Base.Orientation] = orientation
    ImageOps.exif_transpose(small, in_place=True)
    pixels = np.array(small)
    is_grey = pixels.ndim == 3 and (pixels[..., 1:] == pixels[..., :1]).all()
    return pixels[..., 0].copy() if is_grey else pixels, white


def _strips(image: Image.Image) -> Iterator[tuple[int, Image.Image]]:
    """Yield a photo in strips, because converting it at once would take several copies."""
    rows = math.ceil(STRIP_PIXELS / image.width)
    for top in range(0, image.height, rows):
        yield top, image.crop((0, top, image.width, min(top + rows, image.height)))


def _converted(image: Image.Image, mode: str, white: float | None) -> Image.Image:
    if white:
        # Pillow's own conversion would clip all but the darkest to white.
        return Image.fromarray(to_pixels(np.nan_to_num(np.asarray(image, float)) / white * 255))
    if image.mode == "LAB":
        return image.convert("RGB").convert(mode)
    if image.has_transparency_data:
        # Over white, as a viewer shows it. The colour under a transparent pixel is arbitrary.
        colour = image.convert("RGBA")
        paper = Image.new(mode, image.size, "white")
        paper.paste(colour.convert(mode), mask=colour.getchannel("A"))
        return paper
    return image.convert(mode)
