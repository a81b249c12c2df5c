import io
import struct
import tracemalloc
import zlib

import numpy as np
import pytest
from PIL import Image

from pca_core import InputError, load_photo
from pca_core.images.photos import decode_photo
from tests.pictures import astronaut, saved

COLOUR = astronaut().crop((130, 20, 322, 260))
GREY = np.asarray(COLOUR.convert("L"))
TURN = Image.Transpose
# How a camera stores an upright scene under each EXIF orientation.
STORED = {
    2: TURN.FLIP_LEFT_RIGHT,
    3: TURN.ROTATE_180,
    4: TURN.FLIP_TOP_BOTTOM,
    5: TURN.TRANSPOSE,
    6: TURN.ROTATE_90,
    7: TURN.TRANSVERSE,
    8: TURN.ROTATE_270,
}


def assert_same_picture(content, expected=GREY, tolerance=3):
    photo = load_photo(content)
    assert (photo.dtype, photo.shape) == (np.uint8, expected.shape)
    assert np.abs(photo.astype(float) - expected).mean() <= tolerance


@pytest.mark.parametrize(
    ("kind", "mode"),
    [
        *[(kind, "RGB") for kind in ["JPEG", "PNG", "HEIF", "WEBP", "AVIF", "GIF", "BMP", "PPM"]],
        *[("JPEG", "CMYK"), ("PNG", "P"), ("PNG", "LA"), ("BMP", "P"), ("PPM", "L")],
        *[("TIFF", mode) for mode in ["RGB", "CMYK", "LAB", "YCbCr", "F"]],
    ],
)
def test_formats_and_modes(kind, mode):
    image = COLOUR.quantize(256) if mode == "P" else COLOUR.convert(mode)
    assert_same_picture(saved(image, kind, quality=95) if kind != "TIFF" else saved(image, kind))


@pytest.mark.parametrize("kind", ["MPO", "GIF", "TIFF"])
def test_of_several_frames_the_first_counts(kind):
    assert_same_picture(
        saved(COLOUR, kind, save_all=True, append_images=[COLOUR.rotate(180)]), GREY, 4
    )


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "TIFF", "HEIF", "AVIF"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_orientations(kind, orientation):
    exif = Image.Exif()
    exif[0x0112] = orientation
    stored = COLOUR.transpose(STORED[orientation]) if orientation in STORED else COLOUR
    assert_same_picture(saved(stored, kind, exif=exif.tobytes()), tolerance=5)


@pytest.mark.parametrize("kind", ["PNG", "TIFF", "PPM"])
def test_sixteen_bit_grey(kind):
    assert_same_picture(saved(Image.fromarray(GREY.astype(np.uint16) * 257), kind), tolerance=0)


@pytest.mark.parametrize(
    ("kind", "dtype", "white"),
    [("PNG", "u2", 4095), ("PNG", "u2", 1023), ("TIFF", "i4", 255), ("TIFF", "f4", 65535)],
)
def test_values_that_do_not_fill_their_bits(kind, dtype, white):
    values = np.rint(GREY * (white / 255)).astype(dtype)
    assert_same_picture(saved(Image.fromarray(values), kind), tolerance=0)


def test_decoding_is_claimed_first_and_makes_no_large_copies():
    content, claims = saved(Image.new("I;16", (4000, 4000), 9000), "PNG"), []
    tracemalloc.start()
    decode_photo(content, claim=claims.append)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert claims == [3 * 4000**2] and peak < 40 * 2**20


def test_an_open_file(tmp_path):
    assert_same_picture(io.BytesIO(saved(COLOUR, "PNG")), tolerance=0)


def test_transparent_pixels_are_white_whatever_lies_under_them():
    image, expected = np.array(COLOUR.convert("RGBA")), GREY.copy()
    image[:50, :, 3], expected[:50] = 0, 255
    assert_same_picture(saved(Image.fromarray(image), "PNG"), expected, 0)


def test_content_counts_and_the_extension_does_not(tmp_path):
    (tmp_path / "é.jpg").write_bytes(saved(COLOUR, "PNG"))
    assert_same_picture(tmp_path / "é.jpg", tolerance=0)
    assert_same_picture(str(tmp_path / "é.jpg"), tolerance=0)


@pytest.mark.parametrize("kind", ["JPEG", "PNG"])
def test_a_large_photo_is_shrunk(kind):
    assert load_photo(saved(Image.new("L", (5000, 2500)), kind)).shape == (1024, 2048)


@pytest.mark.parametrize(
    "kind", ["JPEG", "PNG", "HEIF", "WEBP", "AVIF", "GIF", "BMP", "TIFF", "PPM"]
)
@pytest.mark.parametrize("share", [0.02, 0.6])
def test_a_cut_off_file(kind, share):
    content = saved(COLOUR, kind)
    with pytest.raises(InputError, match="damaged"):
        load_photo(content[: int(share * len(content))])


@pytest.mark.parametrize("side", [11_000, 60_000])
@pytest.mark.filterwarnings("ignore::PIL.Image.DecompressionBombWarning")
def test_too_many_pixels_are_refused_from_the_header_alone(side):
    png = bytearray(saved(Image.new("L", (1, 1)), "PNG"))
    png[16:24] = struct.pack(">II", side, side)
    png[29:33] = struct.pack(">I", zlib.crc32(png[12:29]))
    with pytest.raises(InputError, match="limit is 120 megapixels"):
        load_photo(bytes(png))


def test_other_refusals(tmp_path):
    for source, cause in [
        (b"", "empty"),
        (b"%PDF-1.7 and more", "not an image"),
        (bytes(50 * 2**20 + 1), "51 MB.*limit is 50 MB"),
        (tmp_path / "gone.jpg", "gone.jpg cannot be read"),
        ("~$photo.jpg", "cannot be read"),
        ("~nobody-here/a.jpg", "cannot be read"),
        (io.StringIO("text"), "'rb'"),
        (None, "not a path"),
    ]:
        with pytest.raises(InputError, match=cause):
            load_photo(source)
