import io
import tarfile
import unicodedata
import zipfile

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from PIL import Image

from pca_core import InputError, load_dataset
from pca_core.images import archives
from pca_core.images.archives import Upload
from pca_core.importing import limits
from pca_core.importing.loading import read_hosted
from pca_core.importing.propose.proposal import propose
from pca_core.importing.read.files import read_files
from tests.pictures import png, saved, turned_phone_photo, zipped

PEOPLE = ["Ada", "José", "李雷"]
JUNK = ["__MACOSX/Ada/._1.png", "Ada/.DS_Store", "Ada/Thumbs.db", "Desktop.ini", ".git/x/1.png"]


@pytest.fixture
def files(orl):
    names = [f"{person}/{photo}.png" for person in PEOPLE for photo in (1, 2, 10)]
    return {name: png(image) for name, image in zip(names, orl.images, strict=False)}


def tarred(files, mode):
    file = io.BytesIO()
    with tarfile.open(fileobj=file, mode=mode) as tar:
        for name, content in files.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(content)
            tar.addfile(entry, io.BytesIO(content))
    return file.getvalue()


def renamed(files, rename):
    return {rename(name): content for name, content in reversed(files.items())}


def as_on_macos(files):
    """Zip the files with names in decomposed UTF-8, and without the flag that says so."""
    files = renamed(files, lambda name: unicodedata.normalize("NFD", name))
    stand_ins = {name: f"{i}".ljust(len(name.encode()), "@") for i, name in enumerate(files)}
    content = zipped(renamed(files, stand_ins.get))
    for name, stand_in in stand_ins.items():
        content = content.replace(stand_in.encode(), name.encode())
    return content


PACKINGS = {
    "zip": zipped,
    "wrapped": lambda files: zipped(renamed(files, "Photos/Class 4b/{}".format)),
    "junk": lambda files: zipped(files | dict.fromkeys(JUNK, b"junk")),
    "backslashes": lambda files: zipped(renamed(files, lambda name: name.replace("/", "\\"))),
    "other endings": lambda files: zipped(renamed(files, lambda name: name[:-3] + "JPG")),
    "macOS": as_on_macos,
    "tar": lambda files: tarred(renamed(files, "./{}".format), "w"),
    "tar.gz": lambda files: tarred(files, "w:gz"),
    "tar.xz": lambda files: tarred(files, "w:xz"),
    "flat": lambda files: zipped(renamed(files, lambda name: name.replace("/", "_"))),
}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("packing", [*PACKINGS, "folder"])
def test_any_packing_gives_the_same_set(packing, files, orl, tmp_path):
    path = tmp_path / "class"
    if packing == "folder":
        zipfile.ZipFile(io.BytesIO(zipped(files))).extractall(path)
    else:
        path.write_bytes(PACKINGS[packing](files))
    dataset = load_dataset(path)
    assert_array_equal(dataset.images, orl.images[:9])
    assert dataset.labels["subject"].tolist() == np.repeat(PEOPLE, 3).tolist()


def test_mixed_formats_and_sizes_come_to_the_commonest_size(files, orl, tmp_path):
    double = Image.fromarray(orl.images[0]).resize((184, 224)).convert("RGB")
    (tmp_path / "a.zip").write_bytes(zipped(files | {"Ada/0.webp": saved(double, "WEBP")}))
    images = load_dataset(tmp_path / "a.zip").images
    assert images.shape == (10, 112, 92)
    assert np.abs(images[0] - orl.images[0].astype(float)).mean() < 4


def test_what_cannot_be_read_is_skipped_with_its_reason(files, tmp_path):
    bad = {"Ada/cut.png": files["Ada/1.png"][:900], "Ada/live.MOV": b"1", "Ada/empty.jpg": b""}
    (tmp_path / "a.zip").write_bytes(zipped(files | bad))
    with pytest.warns(UserWarning, match=r"cut\.png: .*cut off.*empty\.jpg: .*empty.*MOV: .*video"):
        assert len(load_dataset(tmp_path / "a.zip").images) == 9


def test_large_photos_are_not_kept_in_full():
    album = read_files([Upload(f"{i}.jpg", turned_phone_photo()) for i in range(2)]).photos
    assert max(album.photo(0).shape) <= 640
    assert len(album.copies[0].jpeg) < 100_000


@pytest.mark.parametrize(
    ("module", "limit", "value", "message"),
    [
        (archives, "MAX_UPLOADED_BYTES", 1000, "The upload is 1 MB"),
        (archives, "MAX_UNPACKED_BYTES", 20_000, "unpacked"),
        (archives, "MAX_ENTRIES", 8, "limit of 8 files"),
        (limits, "MAX_PHOTOS", 8, "9 photos, and the limit is 8"),
    ],
)
def test_limits_are_checked_before_any_photo_is_read(
    module, limit, value, message, files, monkeypatch
):
    monkeypatch.setattr(module, limit, value)
    monkeypatch.delattr(archives.Member, "read")
    with pytest.raises(InputError, match=message):
        read_files([Upload("a.zip", zipped(files))])


@pytest.mark.parametrize("packing", ["zip", "tar", "tar.gz", "tar.xz"])
def test_a_cut_off_archive_is_refused(packing, files):
    with pytest.raises(InputError, match="cut off"):
        read_files([Upload(f"a.{packing}", PACKINGS[packing](files)[:30_000])])


def test_too_few_photos(files):
    with pytest.raises(InputError, match=r"Only 1 image.*a\.rar: .*Use zip"):
        propose(read_files([Upload("1.png", files["Ada/1.png"]), Upload("a.rar", b"Rar!")]))


def test_deep_photos_share_one_scale(orl):
    pair = [orl.images[0].astype(np.uint16) * gain for gain in (16, 3)]
    album = read_files([Upload(f"{i}.png", png(image)) for i, image in enumerate(pair)]).photos
    assert album.photo(0).mean() / album.photo(1).mean() == pytest.approx(16 / 3, rel=0.01)


def test_deflate64_is_named(files):
    content = bytearray(zipped(files))
    content[content.index(b"PK\1\2") + 10] = 9
    with pytest.raises(InputError, match=r"Deflate64.*give the folder"):
        read_files([Upload("a.zip", bytes(content))])


def test_names_in_an_old_code_page_get_a_remark(files, tmp_path):
    content = zipped(renamed(files, lambda name: name.replace("Ada", "@@@")))
    (tmp_path / "a.zip").write_bytes(content.replace(b"@@@/", "Аня/".encode("cp866")))
    with pytest.warns(UserWarning, match="code page.*give the folder"):
        assert len(load_dataset(tmp_path / "a.zip").images) == 9


@pytest.mark.parametrize("path", ["~$class.zip", "~nobody-here/class"])
def test_a_tilde_that_names_no_home(path):
    for load in (load_dataset, read_hosted):
        with pytest.raises(InputError, match="There is no"):
            load(path)
