"""Test who is who in the layouts of course repositories, with our own photos."""

import re

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from scipy.io import savemat

from pca_core import InputError, load_dataset
from pca_core.arrays import to_pixels
from pca_core.exports import images_npz
from pca_core.images.archives import Upload
from pca_core.images.resize import shrink_pixels
from pca_core.importing.propose import likeness
from pca_core.importing.propose.are_faces import Showing
from pca_core.importing.propose.proposal import propose
from pca_core.importing.read.files import read_files
from tests.course_files import flat
from tests.layouts import (
    FIRST_NAMES,
    MOODS,
    a_scheme,
    groups_alike,
    is_right,
    laid_out,
    proposed,
    split,
    subjects,
)
from tests.pictures import class_photos, png, zipped

NAMESAKES = ["Anna Berg", "Anna Lund", "Carl Berg", "Dora Sato", "Emil Roy"]


def offered(dataset, warned):
    """Return the labels that the warning offers. They must be labels of the set already."""
    labels = re.findall(r"subject='(.+?)'", warned)
    assert "subject" not in dataset.labels and set(labels) <= set(dataset.labels)
    return labels


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "count", "each", "first"),
    [
        (lambda p, i: f"{split(i)}/subject{p:02}.{MOODS[i]}.pgm", 15, 10, "subject01"),
        (lambda p, i: f"{split(i)}/subject{p:02}.{MOODS[i]}", 15, 10, "subject01"),
        (lambda p, i: f"{17 + p:03}_{'adfhn'[i // 2]}{i % 2 + 1}.pgm", 10, 10, "018"),
        (lambda p, i: f"em{p}-{i + 10}.pgm", 14, 3, "em1"),
        (lambda p, i: f"em{i % 3}-{p + 10}.pgm", 14, 3, "11"),
        (lambda p, i: f"{p} ({i + 1}).jpg", 24, 10, "1"),
        (lambda p, i: f"learning/{['faces', 'smiling_faces'][i]}/{p}{'ab'[i]}.jpg", 40, 2, "1"),
        (lambda p, i: f"{'fm'[p % 2]}/{(p + 1) // 2}/{i}.png", 20, 10, "f/10"),
        (lambda p, i: f"IMG_{8500 + 7 * p + i} - {NAMESAKES[p - 1]}.jpg", 5, 3, "Anna Berg"),
        (lambda p, i: f"2024-09-1{i}_{NAMESAKES[p - 1].replace(' ', '_')}.jpg", 5, 3, "Anna_Berg"),
        (
            lambda p, i: f"lane{'abcdefghijkl'[p - 1]}_{5100 + p}_88{i}{p:04}_IMG_1{p}{i}.jpg",
            12,
            2,
            "lanea",
        ),
        (lambda p, i: f"{['ada', 'bo'][p - 1]}_{i}.png", 2, 10, "ada"),
        (lambda p, i: f"s{p}_day{i // 5}/{i}.png", 20, 10, "s1"),
        (
            lambda p, i: f"{['raw', 'copy'][i // 5]}/{FIRST_NAMES[p - 1]} Li {i}.png",
            10,
            10,
            "Ada Li",
        ),
    ],
)
def test_the_photos_choose_the_people(pictures, load, name, count, each, first):
    files, truth = laid_out(pictures, name, count, each)
    dataset, warned = load(files)
    assert is_right(dataset, truth)
    assert first in dataset.labels["subject"]
    assert not warned


@pytest.mark.slow
@pytest.mark.parametrize(
    ("names", "people"),
    [
        ("ada_1.jpg|Ada 2.JPG|ada (3).png|bo-01.jpg|bo.jpg", "Ada|Ada|Ada|bo|bo"),
        ("ada_1.jpg|ada_1 - Copy.jpg|ada_1 (2).jpg|01_bo.jpg", "ada|ada|ada|bo"),
        ("s1_1.pgm|s1_2.pgm|s2_1.pgm|s2_2.pgm", "s1|s1|s2|s2"),
        ("p01.sad|p01.wink|p02.sad|p02.wink", "p01|p01|p02|p02"),
        (
            "ada 2026-03-01 10.11.jpg|ada 2026-03-02 9.15.jpg|bo_1.jpg|IMG_0412.HEIC",
            "ada|ada|bo|(no name)",
        ),
        ("train/a/1.png|train/b/1.png|test/a/1.png|test/c/1.png", "a|b|a|c"),
        ("student01.png|student02.png|student03.png", "student01|student02|student03"),
        ("Ada/1.png|Ada/2.png|Bo/1.png|unknown/1.png", "Ada|Ada|Bo|(no name)"),
    ],
)
def test_a_few_photos_are_named_as_the_source_plainly_says(pictures, load, names, people):
    who = dict(zip(names.split("|"), people.split("|"), strict=True))
    order = sorted(set(who.values()))
    dataset, warned = load(
        {name: pictures[order.index(who[name])][i] for i, name in enumerate(who)}
    )
    assert dict(zip(dataset.traits.files, dataset.labels["subject"], strict=True)) == who
    assert not warned


def test_an_archive_for_each_person(pictures):
    uploads = [
        Upload(name, zipped({"1.png": photos[0], "2.png": photos[1]}))
        for name, photos in zip(["j.doe.zip", "j.smith.ZIP"], pictures, strict=False)
    ]
    assert subjects(propose(read_files(uploads))) == ["j.doe", "j.doe", "j.smith", "j.smith"]


@pytest.mark.slow
def test_what_loses_stays_as_a_label_and_mere_numbering_does_not(pictures, load):
    files, _ = laid_out(pictures, lambda p, i: f"{split(i)}/subject{p:02}.{MOODS[i]}.pgm")
    labels = load(files)[0].labels
    assert set(labels["folder 1"]) == {"Training", "Testing"}
    assert set(labels["name part 2"]) == set(MOODS[:10])
    for name in (lambda p, i: f"s{p}/{i}.pgm", lambda p, i: f"{FIRST_NAMES[p - 1]}_{i}.png"):
        dataset, warned = load(laid_out(pictures, name, 10)[0])
        assert list(dataset.labels) == ["subject"] and not warned


@pytest.mark.slow
def test_sittings_are_joined(orl, load):
    random = np.random.default_rng(0)
    frames = [(p, i, n) for p in range(12) for i in range(6) for n in range(4)]
    noisy = {
        f: png(to_pixels(orl.images[10 * f[0] + f[1]] + random.normal(0, 25, (112, 92))))
        for f in frames
    }
    dataset, warned = load(
        {"x/s{}/{}_{}.png".format(*frame): file for frame, file in noisy.items()}
    )
    assert len(set(dataset.labels["subject"])) == 12 and not warned
    dataset, warned = load({"s{}_{}_{}.png".format(*frame): file for frame, file in noisy.items()})
    assert len(set(dataset.labels["subject"])) == 12 and not warned


@pytest.mark.slow
def test_a_backdrop_that_all_share_does_not_beat_the_folders(orl, load):
    dataset, warned = load(class_photos(orl, FIRST_NAMES[:7]))
    assert set(dataset.labels["subject"]) == set(FIRST_NAMES[:7]) and not warned


def test_copies_of_a_photo_are_no_person(pictures, load):
    files, truth = laid_out(pictures, lambda p, i: f"all/s{p}_{i}.png")
    for file in list(files):
        files[copy := file.replace("all", "again")], truth[copy] = files[file], truth[file]
    assert is_right(load(files)[0], truth)


@pytest.fixture(scope="module")
def yale_b(data_file):
    """Return Yale B as small picture files, each under its person and its lamp's two angles."""
    data_file("CroppedYale.zip")
    faces = load_dataset("yale-b")
    keys = zip(*(faces.labels[name] for name in ("subject", "azimuth", "elevation")), strict=True)
    return dict(zip(keys, map(png, shrink_pixels(faces.images, (48, 42))), strict=True))


def under_lamps(yale_b, lamps):
    """Return the photos of ten people under some lamps, indexed by person and then by lamp."""
    people = sorted({person for person, _, _ in yale_b})[:10]
    return [[yale_b[person, *lamp] for lamp in lamps] for person in people]


@pytest.mark.slow
def test_yale_b_is_not_sorted_by_its_light(yale_b, load):
    who, across, up = zip(*yale_b, strict=True)
    names = [f"{split(i % 10)}/B{who[i]}_A{across[i]:+04}E{up[i]:+03}.png" for i in range(len(who))]
    dataset, warned = load(dict(zip(names, yale_b.values(), strict=True)))
    # Faces under one lamp are as alike as one person's under all lamps, so it has to ask.
    assert is_right(dataset, dict(zip(names, who, strict=True)), offered(dataset, warned)[0])
    names = [f"yaleB{who[i]}/{name.partition('/')[2]}" for i, name in enumerate(names)]
    dataset, warned = load(dict(zip(names, yale_b.values(), strict=True)))
    assert is_right(dataset, dict(zip(names, who, strict=True))) and not warned


@pytest.mark.slow
@pytest.mark.parametrize(
    "name",
    [
        lambda p, i: f"{p:03}/{i}.png",
        lambda p, i: f"{FIRST_NAMES[p - 1]} Lund-{i}.png",
        lambda p, i: f"{i}_{p}.png",
        lambda p, i: f"{i}/{p}.png",
    ],
)
@pytest.mark.parametrize("lamps", [[(0, 0), (70, 0)], [(0, 90), (50, -40)], [(25, 0), (0, -35)]])
def test_two_lamps_are_not_taken_for_two_people(yale_b, load, name, lamps):
    files, truth = laid_out(under_lamps(yale_b, lamps), name, 10, 2)
    dataset, warned = load(files)
    assert is_right(dataset, truth, offered(dataset, warned)[0] if warned else "subject")


@pytest.mark.slow
def test_the_light_is_named_as_the_reason_for_asking(yale_b, load):
    files, _ = laid_out(under_lamps(yale_b, [(0, 0), (70, 0)]), "{:03}/{}.png".format, 10, 2)
    assert "The light differs" in load(files)[1]


@pytest.mark.slow
def test_one_person_under_two_kinds_of_light_is_not_two_people(yale_b, load):
    photos = under_lamps(yale_b, [(0, 0), (5, 10), (70, 0), (60, 20)])
    files, truth = laid_out(photos, lambda p, i: f"{'ab'[i // 2]}/{p}/{i % 2}.png", 10, 4)
    dataset, warned = load(files)
    labels = offered(dataset, warned) if warned else ["subject"]
    assert any(is_right(dataset, truth, label) for label in labels)


@pytest.mark.slow
def test_londons_two_archives_together(data_file):
    archives = [data_file("neutral_front.zip"), data_file("smiling_front.zip")]
    proposal = propose(read_files(archives))
    assert groups_alike(subjects(proposal), [file[-10:-7] for file in proposal.album.files])
    assert len(set(subjects(proposal))) == 102


@pytest.mark.parametrize("label", ["gender", "ethnicity", "age"])
def test_a_kind_of_people_is_no_person(london, load, label):
    kinds = np.unique(london.labels[label][:102], return_inverse=True)[1]
    names = [f"{kind}_0_2017010{1000 + i}.png" for i, kind in enumerate(kinds)]
    dataset, warned = load(dict(zip(names, map(png, london.images), strict=False)))
    assert "file" in offered(dataset, warned)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "count", "each"),
    [
        (lambda p, i: f"{i + 1}_jpg.rf.{7919**3 * (i + 1):x}.jpg", 1, 10),
        (lambda p, i: f"25_0_0_201701{p:02}1234.jpg", 20, 1),
        (lambda p, i: f"{split(i)}/{7919 * (10 * p + i) % 1000}.png", 15, 10),
        (lambda p, i: f"{['Oslo', 'Rome'][p % 2]}/IMG_{p}.png", 30, 1),
        (lambda p, i: f"holiday_{10 * p + i}.png", 5, 4),
    ],
)
def test_names_that_say_nothing_give_no_people_and_one_question(pictures, load, name, count, each):
    files, _ = laid_out(pictures, name, count, each)
    dataset, warned = load(files)
    assert "file" in offered(dataset, warned) and len(warned) < 500
    dataset, warned = load(files, subject="file")
    assert len(set(dataset.labels["subject"])) == len(files) and not warned


@pytest.mark.parametrize(
    "name", ["PXL_20240301_1010{:02}123 - {} Lane.jpg", "{1} Lane.jpg", "2024-09-{:02} {} Lane.jpg"]
)
def test_one_photo_each_has_its_name_offered(pictures, load, name):
    files, _ = laid_out(pictures, lambda p, i: name.format(p, FIRST_NAMES[p - 1]), 8, 1)
    dataset, warned = load(files)
    label = offered(dataset, warned)[0]
    assert set(load(files, subject=label)[0].labels["subject"]) == {
        f"{first} Lane" for first in FIRST_NAMES[:8]
    }


def test_a_training_and_a_test_folder_are_the_label_part(pictures, load):
    files = {f"TrainDatabase/{i + 1}.jpg": pictures[i // 2][i % 2] for i in range(20)}
    files |= {f"TestDatabase/{i + 1}.jpg": pictures[i][2] for i in range(10)}
    dataset, warned = load(files)
    assert dataset.labels["part"].tolist() == ["test"] * 10 + ["train"] * 20
    assert "part" not in offered(dataset, warned)


@pytest.mark.parametrize("kind", ["digits", "noise"])
def test_pictures_that_are_no_faces_have_no_people(kind, load):
    digits = load_dataset("digits")
    noise = np.random.default_rng(0).integers(0, 256, (200, 8, 8), np.uint8)
    images = digits.images[:200] if kind == "digits" else noise
    files = {
        f"{split(i % 9)}/{digits.labels['digit'][i]}_{i}.png": png(image)
        for i, image in enumerate(images)
    }
    dataset, warned = load(files)
    assert "name part 1" in offered(dataset, warned) and "do not look like faces" in warned


def test_subject_may_be_a_function_of_the_path(pictures, load):
    files, truth = laid_out(pictures, lambda p, i: f"a/{split(i)}/{i}{p:02}.png")
    dataset, warned = load(files, subject=lambda path: path.split("/")[2][1:3])
    assert is_right(dataset, truth) and not warned
    with pytest.raises(InputError, match=r"subject is 'whom'.*'folder 2'"):
        load(files, subject="whom")
    with pytest.raises(InputError, match="subject is for files of your own"):
        load_dataset("orl", subject="subject")


@pytest.mark.slow
def test_the_faces_choose_among_columns_and_can_contradict_one(orl, tmp_path):
    faces, who = flat(shrink_pixels(orl.images[:100], (28, 23)), "F"), orl.labels["subject"][:100]
    shot = np.arange(100) % 20
    savemat(path := tmp_path / "a.mat", {"X": faces, "a": shot, "b": who})
    assert_array_equal(load_dataset(path).labels["subject"], who)
    assert_array_equal(load_dataset(path, subject="a").labels["subject"], shot)
    with pytest.raises(InputError, match="no file names"):
        load_dataset(path, subject=str)
    savemat(path, {"X": faces, "subject": shot})
    with pytest.warns(match="do not look like one person each.*subject='subject column'"):
        assert list(load_dataset(path).labels) == ["subject column"]
    assert_array_equal(load_dataset(path, subject="subject").labels["subject"], shot)


def test_an_exported_set_is_never_scored(pictures, load, tmp_path, monkeypatch):
    files, _ = laid_out(pictures, lambda p, i: f"{split(i)}/s{p}_{i}.png")
    dataset, _ = load(files, subject="folder 1")
    (tmp_path / "a.npz").write_bytes(images_npz(dataset))
    monkeypatch.delattr(likeness, "similarities")
    assert set(load_dataset(tmp_path / "a.npz").labels["subject"]) == {"Training", "Testing"}


def test_a_large_set_is_judged_by_a_sample(pictures, load, monkeypatch):
    monkeypatch.setitem(likeness.MOST_COMPARED, Showing.CROPS, 120)
    files, truth = laid_out(pictures, lambda p, i: f"{split(i)}/{MOODS[i]}-{p}.png", 40)
    dataset, warned = load(files)
    assert is_right(dataset, truth) and not warned


@pytest.mark.slow
@pytest.mark.parametrize(
    "name",
    [
        lambda p, i: f"{['neutral', 'smiling'][i]}/{p}.png",
        lambda p, i: f"{FIRST_NAMES[p]}_{['calm', 'smile'][i]}.png",
        lambda p, i: f"2021010{p}_{i}.png",
        lambda p, i: f"{p}{'ab'[i]}.png",
    ],
)
def test_with_too_few_photos_to_judge_the_people_are_offered_first(pictures, load, name):
    files, truth = laid_out(pictures, name, 2, 2)
    dataset, warned = load(files)
    assert is_right(dataset, truth, offered(dataset, warned)[0])


@pytest.mark.parametrize("people", [(0, 2, 1, 3), (16, 17, 18, 19), (31, 32, 33, 34)])
def test_a_folder_of_two_people_who_look_alike_is_not_one_person(pictures, people):
    def name(person, photo):
        return f"batch{person % 2}/DSC{1000 + 37 * (2 * person + photo)}.png"

    files, _ = laid_out([pictures[person] for person in people], name, 4, 2)
    assert not subjects(proposed(files))


def test_a_few_strangers_are_never_one_person_by_a_lucky_likeness(pictures):
    random = np.random.default_rng(0)
    for _ in range(40):
        strangers = [pictures[person] for person in random.permutation(40)[:6]]
        files, _ = laid_out(strangers, lambda p, _: f"{p % 2}_{1000 + 37 * p}.png", 6, 1)
        assert not subjects(proposed(files))


def test_sittings_that_look_more_alike_than_the_people_are_not_chosen(pictures, load):
    files, truth = laid_out(pictures[13:16], lambda p, i: f"{p}_{i // 5}_{i % 5}.png", 3, 10)
    dataset, warned = load(files)
    assert any(is_right(dataset, truth, label) for label in offered(dataset, warned))


def test_a_letter_before_the_counter_does_not_make_another_person(pictures, load):
    files, truth = laid_out(pictures, lambda p, i: f"{FIRST_NAMES[p]}_{'ab'[i // 2]}{i}.png", 2, 3)
    dataset, warned = load(files)
    assert any(is_right(dataset, truth, label) for label in offered(dataset, warned))
    files, truth = laid_out(pictures, lambda p, i: f"{FIRST_NAMES[p]}_s{i}.png", 3, 2)
    assert is_right(load(files)[0], truth)


@pytest.mark.slow
@pytest.mark.parametrize("each", [1, 2, 5])
@pytest.mark.parametrize("source", ["orl", "face.mat"])
def test_no_generated_layout_gets_the_wrong_people(source, each, orl, data_file):
    faces = orl if source == "orl" else load_dataset(data_file("course") / source)
    small = shrink_pixels(faces.images[:400], (56, 46))
    who = faces.labels["subject"][:400]
    photos = [[png(image) for image in small[who == person]] for person in np.unique(who)]
    random = np.random.default_rng([1, each])
    named = 0
    for _ in range(50):
        count = random.integers(3, len(photos) + 1)
        some = [
            random.permutation(np.array(p, object))
            for p in random.permutation(np.array(photos, object))
        ]
        files, truth = laid_out(some, a_scheme(random), count, each)
        proposal = proposed(files)
        if found := subjects(proposal):
            named += 1
            true = [truth[file] for file in proposal.album.files]
            assert groups_alike(true, found), (proposal.who.why, list(files)[:6])
    # Nearly a third of the layouts do not hold the people at all.
    assert named >= (10 if each == 1 else 25)
