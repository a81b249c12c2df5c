import zipfile
from collections import Counter
from contextlib import nullcontext
from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from PIL import Image

from pca_core import Dataset, InputError, exports, fit, load_dataset
from pca_core.beyond import whose
from pca_core.datasets import BUILT_IN, cached_dataset, is_here, published
from pca_core.datasets import london as source
from pca_core.faces.smile import smile
from pca_core.images.archives import Upload, members_of
from pca_core.lesson.held_out import held_out
from pca_core.recognition import splits
from pca_core.runtime import progress
from pca_core.runtime.fits import cached_model
from tests.conftest import LONDON_FILES


def test_both_sets_are_as_their_cards_say(london):
    whole = cached_dataset("london")
    for dataset in (whole, london):
        card = BUILT_IN[dataset.name]
        assert (dataset.images.shape, tuple(dataset.labels)) == (card.shape, card.labels)
    labels = {name: values[:102] for name, values in whole.labels.items()}
    groups = {"white": 69, "black": 13, "west_asian": 10, "east_asian": 9, "east_asian/white": 1}
    assert Counter(labels["ethnicity"]) == groups
    assert sum(labels["age"] == "not given") == 2
    assert whole.labels["expression"].tolist() == ["neutral"] * 102 + ["smiling"] * 102
    assert whole.labels["subject"].tolist() == sorted(labels["subject"]) * 2
    assert load_dataset("london-aligned").images.shape == (1224, 76, 64)


def test_crops_keep_the_tone_of_the_cheeks_under_the_authors_landmarks(london, data_file):
    archive = zipfile.ZipFile(data_file("neutral_front.zip"))
    cheeks = []
    for name in sorted(name for name in archive.namelist() if name.endswith(".tem")):
        left, right = np.loadtxt(archive.read(name).splitlines()[1:3])
        # The patch of the crop below, in units of the distance between the pupils.
        apart = np.linalg.norm(right - left)
        middle, reach = (left + right) / 2 + (0, 0.4 * apart), np.array([0.67, 0.17]) * apart
        photo = Image.open(archive.open(name.replace(".tem", ".jpg")))
        photo.draft("RGB", (168, 168))  # an eighth
        cheeks.append(np.mean(photo.crop((*(middle - reach) / 8, *(middle + reach) / 8))))
    crops = london.images[:102, 32:44, 8:56].mean(axis=(1, 2, 3))
    assert np.ptp(cheeks) > 80
    # The finder and the landmarks differ by a pixel or two of the crop, so the two patches of
    # skin are not quite the same. Evening out the tone would move a cheek by 40 or more.
    misses = np.abs(crops - cheeks)
    assert misses.mean() < 3 and np.sort(misses)[-2] < 8 and misses.max() < 9


def test_copies_stay_with_their_original(london, tmp_path):
    assert_array_equal(london.originals, range(204))
    sides = [splits.by_photo(london).enrolled, splits.at_random(london, 1).enrolled]
    for side in (*sides, held_out(london).left_out):
        assert_array_equal(side, np.tile(side[:204], 6))
    others = london.subset(london.labels["subject"] != london.labels["subject"][9])
    assert_array_equal(others.originals, range(202))
    (tmp_path / "a.npz").write_bytes(exports.images_npz(few := london.subset(london.origins < 3)))
    assert_array_equal(load_dataset(tmp_path / "a.npz").origins, few.origins)


def test_left_out_people_of_every_group_are_rebuilt_alike(london):
    left_out, groups = london.labels["subject"] % 2 == 0, london.labels["ethnicity"][:204]
    model, crops = fit(london.images[~left_out]), london.images[:204]
    squares = np.square(crops - model.reconstruct(model.project(crops, 100))).mean(axis=(1, 2, 3))
    white, black = (
        squares[left_out[:204] & (groups == g)].mean() ** 0.5 for g in ("white", "black")
    )
    assert black == pytest.approx(white, rel=0.1) and white < 10.5


def test_the_smile_brings_a_neutral_face_nearer_to_its_smiling_one(london):
    found, weights = smile(london), cached_model(london).project(london.images[:204])
    assert found.pairs == 102
    assert np.mean((weights[102:] - weights[:102]) @ found.weights > 0) > 0.95


def test_a_basis_of_one_group_rebuilds_another_worse(london):
    groups = whose.groups_of(london, "ethnicity")
    assert (groups.values[:2], groups.sizes, groups.others) == (
        ["white", "black"],
        [69, 13, 10, 9],
        1,
    )
    only_white, mixed = whose.compare(london, "ethnicity", 0)
    assert only_white.images == mixed.images
    assert only_white.scores[50][1].interval[0] > mixed.scores[50][1].interval[1]


def test_it_is_prepared_once_and_a_damaged_copy_costs_only_time(london, london_folder):
    first, steps = source.PUBLISHED.load(), []
    with progress.told(lambda *step: steps.append(step)):
        source.PUBLISHED.load()
        assert not steps
        (london_folder / "prepared-london.npz").write_bytes(b"PK")
        assert source.PUBLISHED.load().fingerprint == first.fingerprint
    assert steps[-1] == (203, 204)


def test_reopening_unpacks_no_photo_but_notices_another(london, london_folder, monkeypatch):
    files = [london_folder / name for name in LONDON_FILES]
    monkeypatch.setattr(source, "_photos", lambda *_: pytest.fail("It is prepared again."))
    with members_of(files) as members:
        sealed = [replace(m, open=None) if m.name.suffix == ".jpg" else m for m in members]
        assert_array_equal(source.ALIGNED.parse(sealed).images, london.images)
        unpacked = [replace(member, listed_crc=None) for member in members]
        assert_array_equal(source.ALIGNED.parse(unpacked).images, london.images)
        edited = [replace(m, listed_crc=1) if m.name.name == "001_03.jpg" else m for m in members]
        with pytest.raises(pytest.fail.Exception, match="prepared again"):
            source.ALIGNED.parse(edited)


def test_a_damaged_photo_is_refused_even_if_the_set_is_prepared(london, london_folder):
    neutral, *others = (Upload(name, (london_folder / name).read_bytes()) for name in LONDON_FILES)
    entries = zipfile.ZipFile(london_folder / neutral.name).infolist()
    first = next(entry for entry in entries if entry.filename.endswith("/001_03.jpg"))
    content = bytearray(neutral.content)
    content[first.header_offset + 5000] ^= 1
    with pytest.raises(InputError, match=r"001_03\.jpg is cut off, damaged"):
        source.ALIGNED.hand_in([Upload(neutral.name, bytes(content)), *others])


def first_photo(members):
    files = source._needed(members)
    labels = {"subject": source._labels(files.pop(source.TABLE))["subject"][:1]}
    return Dataset("london", np.array([*source._photos(files, list(files)[:1])]), labels)


@pytest.mark.parametrize("writable", [True, False])
def test_handing_in(london, london_folder, tmp_path, monkeypatch, writable):
    *photos, table = (Upload(name, (london_folder / name).read_bytes()) for name in LONDON_FILES)
    one = replace(source.ALIGNED, parse=first_photo)  # all 204 would take long to align
    london_first = one.load().images[0]
    monkeypatch.setenv("EIGENFACES_DATA", str(folder := tmp_path / "data"))
    monkeypatch.setattr(published, "_unsaved", {})
    if not writable:
        folder.write_text("A file in the folder's place stops even root.")
    for uploads, missing in [(photos, "info.csv is missing"), ([table, photos[0]], "smiling")]:
        with pytest.raises(published.PartlyThereError, match=missing):
            one.hand_in(uploads)
    with pytest.raises(InputError, match="102 people"):
        one.hand_in([*photos, Upload("a.csv", table.content[:900])])
    assert not is_here("london")

    from_excel = b"\xef\xbb\xbf" + table.content.replace(b",", b";").replace(b"\n00", b"\r\n")
    with nullcontext() if writable else pytest.raises(published.NotSavedError):
        one.hand_in([Upload("info (1).csv", from_excel), *photos[::-1]])
    assert is_here("london") and is_here("london-aligned")
    assert_array_equal(one.load().images[0], london_first)
