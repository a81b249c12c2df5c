"""Who is who, in the layouts of real course repositories, rebuilt from ORL and Yale."""

import re
import warnings

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from scipy.io import savemat

from pca_core import InputError, load_dataset
from pca_core.arrays import to_pixels
from pca_core.exports import images_npz
from pca_core.images.archives import Upload
from pca_core.images.resize import shrink_pixels
from pca_core.importing import likeness, people
from pca_core.importing.joining import joined
from pca_core.importing.reading import read_album
from tests.course_files import flat
from tests.pictures import class_photos, no_face, png, zipped

MOODS = ["calm", "happy", "sad", "wink", "sleepy", "cross", "shy", "proud", "bored", "keen", "odd"]
FIRST_NAMES = ["Ada", "Bo", "Cy", "Di", "Eli", "Fay", "Gus", "Hal", "Ivy", "Jo"]


@pytest.fixture(scope="module")
def pictures(orl):
    """[person][photo], as files."""
    return [[png(image) for image in person] for person in orl.images.reshape(40, 10, 112, 92)]


@pytest.fixture
def load(tmp_path):
    """The set in these files, and its warnings."""

    def load(files, **options):
        (path := tmp_path / "set.zip").write_bytes(zipped(files))
        with warnings.catch_warnings(record=True, action="always") as raised:
            dataset = load_dataset(path, **options)
        return dataset, " ".join(str(warning.message) for warning in raised)

    return load


def laid_out(pictures, name, count=15, each=10):
    """The files, and the true person of each."""
    places = [(person, photo) for person in range(count) for photo in range(each)]
    files = {name(person + 1, photo): pictures[person][photo] for person, photo in places}
    assert len(files) == len(places)
    return files, {name(person + 1, photo): person for person, photo in places}


def is_right(dataset, truth):
    true = [truth[file] for file in dataset.traits.files]
    found = dataset.labels.get("subject", np.zeros(len(true))).tolist()
    return len(set(true)) == len(set(found)) == len(set(zip(true, found, strict=True)))


def split(photo):
    return "Training" if photo < 7 else "Testing"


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


def test_what_loses_stays_as_a_label_and_mere_numbering_does_not(pictures, load):
    files, _ = laid_out(pictures, lambda p, i: f"{split(i)}/subject{p:02}.{MOODS[i]}.pgm")
    labels = load(files)[0].labels
    assert set(labels["folder 1"]) == {"Training", "Testing"}
    assert set(labels["name part 2"]) == set(MOODS[:10])
    for name in (lambda p, i: f"s{p}/{i}.pgm", lambda p, i: f"{FIRST_NAMES[p - 1]}_{i}.png"):
        dataset, warned = load(laid_out(pictures, name, 10)[0])
        assert list(dataset.labels) == ["subject"] and not warned


def test_sittings_are_joined_or_at_least_offered(orl, load):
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
    assert len(set(dataset.labels["subject"])) == 12 or "12 people" in warned


def test_a_backdrop_that_all_share_does_not_beat_the_folders(orl, load):
    dataset, warned = load(class_photos(orl, FIRST_NAMES[:7]))
    assert set(dataset.labels["subject"]) == set(FIRST_NAMES[:7])
    assert re.search(r"7 people.*3 people", warned)


def test_copies_of_a_photo_are_no_person(pictures, load):
    files, truth = laid_out(pictures, lambda p, i: f"all/s{p}_{i}.png")
    for file in list(files):
        files[copy := file.replace("all", "again")], truth[copy] = files[file], truth[file]
    assert is_right(load(files)[0], truth)


@pytest.mark.slow
def test_yale_b_is_not_sorted_by_its_light(data_file, load):
    data_file("CroppedYale.zip")
    faces = load_dataset("yale-b")
    who, across, up = (faces.labels[name] for name in ("subject", "azimuth", "elevation"))
    names = [f"{split(i % 10)}/B{who[i]}_A{across[i]:+04}E{up[i]:+03}.png" for i in range(len(who))]
    dataset, _ = load(
        dict(zip(names, map(png, shrink_pixels(faces.images, (48, 42))), strict=True))
    )
    assert is_right(dataset, dict(zip(names, who, strict=True)))


def london_files(names):
    small = load_dataset("london").images
    return dict(zip(names, map(png, small), strict=False))


def test_two_expressions_each_bring_a_warning_that_offers_the_people(london, load):
    files = london_files(
        [f"{mood}/{p}{mood[0]}.png" for mood in ("faces", "smiling") for p in range(102)]
    )
    dataset, warned = load(files)
    assert re.search(r"2 people.*102 people", warned)
    label = re.search(r"subject='(.+?)'", warned)[1]
    assert label in dataset.labels
    dataset, warned = load(files, subject=label)
    assert len(set(dataset.labels["subject"])) == 102 and not warned


def test_gender_does_not_win_where_each_has_one_photo(london, load):
    names = [
        f"{gender}_{chr(97 + i // 26)}{chr(97 + i % 26)}"
        for i, gender in enumerate(london.labels["gender"][:102])
    ]
    dataset, _ = load(london_files([f"{name}.png" for name in names]))
    assert sorted(dataset.labels["subject"]) == sorted(names)


def test_names_that_say_nothing_bring_a_warning(pictures, load):
    files, _ = laid_out(pictures, lambda p, i: f"{split(i)}/{7919 * (10 * p + i) % 1000}.png")
    dataset, warned = load(files)
    assert re.search(r"2 people \(Testing, Training\).*150 people", warned)
    assert set(dataset.labels["subject"]) == {"Training", "Testing"}
    assert not load(files, subject="subject")[1]


@pytest.mark.parametrize("kind", ["digits", "noise"])
def test_sets_without_people_keep_the_plain_guess(kind, load):
    digits = load_dataset("digits")
    noise = np.random.default_rng(0).integers(0, 256, (200, 8, 8), np.uint8)
    images = digits.images[:200] if kind == "digits" else noise
    files = {
        f"{split(i % 9)}/{digits.labels['digit'][i]}_{i}.png": png(image)
        for i, image in enumerate(images)
    }
    dataset, warned = load(files)
    assert set(dataset.labels["subject"]) == {"Training", "Testing"} and not warned


def test_subject_may_be_a_function_of_the_path(pictures, load):
    files, truth = laid_out(pictures, lambda p, i: f"a/{split(i)}/{i}{p:02}.png")
    dataset, warned = load(files, subject=lambda path: path.split("/")[2][1:3])
    assert is_right(dataset, truth) and not warned
    with pytest.raises(InputError, match=r"subject is 'whom'.*'folder 2'"):
        load(files, subject="whom")
    with pytest.raises(InputError, match="subject is for files of your own"):
        load_dataset("orl", subject="subject")


def test_a_column_is_scored_unless_it_is_called_a_name(orl, tmp_path):
    faces, who = flat(shrink_pixels(orl.images[:100], (28, 23)), "F"), orl.labels["subject"][:100]
    shot = np.arange(100) % 20
    savemat(path := tmp_path / "a.mat", {"X": faces, "a": shot, "b": who})
    assert_array_equal(load_dataset(path).labels["subject"], who)
    assert_array_equal(load_dataset(path, subject="a").labels["subject"], shot)
    with pytest.raises(InputError, match="no file names"):
        load_dataset(path, subject=str)
    savemat(path, {"X": faces, "person": shot, "b": who})
    assert_array_equal(load_dataset(path).labels["subject"], shot)


def test_an_exported_set_is_never_scored(pictures, load, tmp_path, monkeypatch):
    files, _ = laid_out(pictures, lambda p, i: f"{split(i)}/s{p}_{i}.png")
    dataset, _ = load(files, subject="folder 1")
    (tmp_path / "a.npz").write_bytes(images_npz(dataset))
    monkeypatch.delattr(likeness, "_neighbours")
    assert set(load_dataset(tmp_path / "a.npz").labels["subject"]) == {"Training", "Testing"}


def test_a_large_set_is_judged_by_a_sample(pictures, load, monkeypatch):
    monkeypatch.setattr(likeness, "MOST_COMPARED", 120)
    files, truth = laid_out(pictures, lambda p, i: f"{split(i)}/{MOODS[i]}-{p}.png", 40)
    dataset, warned = load(files)
    assert is_right(dataset, truth) and not warned


def test_a_latecomer_leaves_the_choice_as_it_was(pictures):
    files, _ = laid_out(pictures, lambda p, i: f"{split(i)}/s{p}_{i}.png", 6)
    album = read_album([Upload("a.zip", zipped(files))])
    uploads = [Upload("dan_1.png", pictures[30][0])]
    together = joined(album, read_album(uploads, earlier=album), uploads)
    subjects = people.with_people(together, together.groupings[0]).labels["subject"]
    assert set(subjects) == {"dan", *(f"s{p}" for p in range(1, 7))}


@pytest.mark.parametrize(
    ("names", "subjects"),
    [
        ("neutral/1.png neutral/2.png smiling/1.png smiling/2.png", "1 2 1 2"),
        ("ada_calm.png ada_smile.png bo_calm.png bo_smile.png", "ada ada bo bo"),
        ("student01.png student02.png student03.png", "student01 student02 student03"),
        ("20210101_1.png 20210101_2.png 20210102_1.png", "20210101 20210101 20210102"),
    ],
)
def test_with_too_few_photos_to_judge_the_people_are_still_offered(pictures, names, subjects):
    album = read_album(
        [Upload("a.zip", zipped(dict(zip(names.split(), pictures[0], strict=False))))]
    )
    assert subjects.split() in [grouping.subjects.tolist() for grouping in album.groupings]
    assert not album.is_in_doubt


def a_scheme(random):
    """A way to name files, as (person, photo) -> path."""

    def pick(*options):
        return options[random.integers(len(options))]

    person = pick(
        "s{}".format,
        "subject{:02}".format,
        "{:03}".format,
        str,
        lambda p: f"{FIRST_NAMES[p % 10]}{'xyzwv'[p // 10]}",
        lambda p: f"{FIRST_NAMES[p % 10]}_{FIRST_NAMES[p // 10]}son",
    )
    photo = pick(
        str, "{:02}".format, MOODS.__getitem__, "({})".format, lambda i: f"{'abcd'[i // 3]}{i % 3}"
    )
    separator, suffix = pick(*"_-. "), pick(".pgm", ".png", ".JPG")
    folder = pick("", "data/", "{split}/", "data/{split}/", "fold{fold}/")
    form = pick(
        "{who}{by}{photo}",
        "{photo}{by}{who}",
        "img{by}{who}{by}{photo}",
        "{who}/{photo}",
        "{photo}/{who}",
        "{who}{by}{split}{by}{photo}",
    )
    return lambda p, i: (folder + form + suffix).format(
        who=person(p), photo=photo(i), by=separator, split=split(i), fold=i % 3
    )


@pytest.mark.slow
@pytest.mark.parametrize("source", ["orl", "yale"])
def test_generated_naming_schemes(source, request):
    faces = request.getfixturevalue(source)
    small = shrink_pixels(faces.images, (48, 48))
    photos = [
        [png(image) for image in small[faces.labels["subject"] == who]]
        for who in np.unique(faces.labels["subject"])
    ]
    random = np.random.default_rng(1)
    outcomes = []
    for _ in range(60):
        count, each = random.integers(6, len(photos) + 1), random.integers(3, 11)
        some = [[photos[p][i] for i in range(each)] for p in random.permutation(len(photos))]
        files, truth = laid_out(some, a_scheme(random), count, each)
        album = read_album([Upload("a.zip", zipped(files))])
        true = np.unique([truth[file] for file in album.files], return_inverse=True)[1]
        found = album.groupings[0].codes
        right = len(set(zip(true, found, strict=True))) == len(set(found)) == count
        assert right or album.is_in_doubt, album.files[:: len(album) // 4]
        outcomes.append((right, album.is_in_doubt))
    right, warned = np.transpose(outcomes)
    assert right.mean() >= 0.95
    assert warned[right].mean() <= 0.1


PLOT = png(np.asarray(no_face().resize((90, 60))))


@pytest.mark.parametrize(
    "name",
    [
        "repo/att_faces/s{}/{}.pgm".format,
        "repo/faces/s{}_{}.pgm".format,
        "repo/s{}/{}.pgm".format,
    ],
)
def test_a_repositorys_plots_are_left_out_and_listed(pictures, load, name):
    files, truth = laid_out(pictures, name)
    strays = [
        "repo/results/plot.png",
        "repo/results/k/curve.png",
        "repo/docs/img/a.png",
        "repo/logo.png",
    ]
    dataset, warned = load(files | dict.fromkeys(strays, PLOT))
    assert len(dataset.images) == 150 and is_right(dataset, truth)
    assert all(f"{stray}: It lies apart" in warned for stray in strays)


def test_a_mean_face_among_the_results_is_left_out(pictures, orl, load):
    files, _ = laid_out(pictures, "att_faces/s{}/{}.pgm".format)
    dataset, _ = load(files | {"results/mean.png": png(orl.images.mean(axis=0).astype(np.uint8))})
    assert len(dataset.images) == 150


@pytest.mark.parametrize(
    ("name", "extra"),
    [
        ("s{}/{}.pgm", "me/1.png"),
        ("train/s{}/{}.pgm", "test/9.png"),
        ("a/s{}/{}.pgm", "b/s1/9.png"),
    ],
)
def test_photos_of_another_size_stay(pictures, orl, load, name, extra):
    files, _ = laid_out(pictures, name.format)
    dataset, _ = load(files | {extra: png(orl.images[390].repeat(2, 0).repeat(2, 1))})
    assert len(dataset.images) == 151


def test_a_crop_that_loses_heads_is_pointed_out(pictures, orl, load):
    wide = {f"a/{i}.png": png(orl.images[i, 30:90]) for i in range(3)}
    _, warned = load(wide | {"b/tall.png": pictures[1][0]})
    assert re.search(r"b/tall.png, lose up to 46%.*align=True", warned)
