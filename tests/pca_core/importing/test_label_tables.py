"""Tables of labels: beside photos, and beside the pixels in one table."""

import numpy as np
import pandas
import pytest
from numpy.testing import assert_array_equal

from pages.browser import naming
from pages.explore.payloads import colourings
from pca_core import load_dataset
from pca_core.exports import images_npz, weights_csv
from pca_core.images.archives import Upload
from pca_core.images.resize import shrink_pixels
from pca_core.importing.reading import read_album
from tests.course_files import flat, table
from tests.pictures import png, zipped

NAMES = np.repeat(["Ada Li", "Bo", "Cy", "Di"], 10)
PIXELS = [f"p{i}" for i in range(28 * 23)]


@pytest.fixture(scope="module")
def faces(orl):
    return shrink_pixels(orl.images[:40], (28, 23))


def beside(orl, names, tables):
    files = dict(zip(names, map(png, orl.images), strict=False))
    return read_album([Upload("a.zip", zipped(files | tables))])


@pytest.mark.parametrize(
    "text",
    [
        "file;mood;name\nB.PNG;sad;Bo\nx/a.png;glad;Ada\n",
        "\ufeffb,Bo\r\na,Ada\r\n",
        "Name,File\nAda,a\nBo,b",
        "file,name\na.jpg,Ada\nx/b.jpeg,Bo",
        "file,name\na.png,Ada,\nb.png,Bo,\n",
    ],
)
def test_a_table_beside_the_photos_overrides_the_guess(orl, text):
    album = beside(orl, ["x/a.png", "x/b.png", "y/c.png"], {"list.csv": text.encode()})
    assert album.labels["subject"].tolist() == ["Ada", "Bo", "(no name)"]
    assert not album.skipped


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("file,name\na.png,Zoë\nb.png,Bo".encode("cp1252"), "CSV UTF-8"),
        ("file\tname\na.png\tZoë\nb.png\tBo".encode("utf-16"), "CSV UTF-8"),
        (b"file,name\na.png,Ada\nb.png,Li, Bo\nc.png,Cy\n", "row 3 has 3 values"),
        (b"file,name\nx.png,Ada\ny.png,Bo", "No column has their file names"),
    ],
)
def test_a_table_that_cannot_be_used_says_why(orl, content, message):
    ((name, reason),) = beside(orl, ["a.png", "b.png", "c.png"], {"list.csv": content}).skipped
    assert name == "list.csv" and message in reason


@pytest.mark.parametrize("with_numbers", [True, False])
def test_two_lists_are_the_parts_of_one_set(orl, with_numbers):
    names = [f"images/person{i // 10 + 1:02}_{i % 10:02}.png" for i in range(100)]
    lines = np.array(
        [f"{name} {i // 10 + 1}" if with_numbers else name for i, name in enumerate(names)]
    )
    is_test = np.arange(100) % 10 > 6
    lists = {"train.txt": "\n".join(lines[~is_test]), "test.txt": "\n".join(lines[is_test])}
    album = beside(orl, names, lists)
    expected = [i // 10 + 1 if with_numbers else name[7:15] for i, name in enumerate(names)]
    assert album.labels["subject"].tolist() == expected
    assert_array_equal(album.labels["part"], np.where(is_test, "test", "train"))
    assert not album.skipped and not album.is_in_doubt


def test_a_list_leaves_out_one_persons_photo_of_a_common_name(orl):
    names = ["a/1.png", "a/2.png", "b/1.png", "b/2.png"]
    album = beside(
        orl, names, {"l.csv": b"file,name,age\na/1.png,Ada,30\na/2.png,Ada,30\nb/1.png,Bo,4"}
    )
    assert album.labels["subject"].tolist() == ["Ada", "Ada", "Bo", "(no name)"]
    assert_array_equal(album.labels["age"], [30, 30, 4, np.nan])


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("index", [True, False])
@pytest.mark.parametrize(
    ("header", "subjects"),
    [
        (NAMES, NAMES),
        ([f"{name}.{i % 10}" if i % 10 else name for i, name in enumerate(NAMES)], NAMES),
        ([f"s{i // 10}_{i % 10}" for i in range(40)], [f"s{i // 10}" for i in range(40)]),
        (["Ada", "Bo", "Cy", "Di", "Eli"], ["Ada", "Bo", "Cy", "Di", "Eli"]),
        (range(40), None),
    ],
)
def test_one_face_a_column_as_pandas_writes_it(faces, index, header, subjects, tmp_path):
    some = faces[: len(header)]
    pandas.DataFrame(flat(some, "C").T, columns=header).to_csv(tmp_path / "a.csv", index=index)
    dataset = load_dataset(tmp_path / "a.csv")
    assert_array_equal(dataset.images, some)
    assert_array_equal(dataset.labels.get("subject"), subjects)


def with_columns(path, faces, separator=",", **columns):
    rows = [
        [*labels, *pixels]
        for *labels, pixels in zip(*columns.values(), flat(faces, "C"), strict=True)
    ]
    table(path, rows, [*columns, *PIXELS], separator)
    return path


def test_coordinates_with_blanks_stay_numbers_to_the_screen_and_back(faces, tmp_path):
    eye = ["" if i % 3 == 0 else f"{60 + i / 7:.2f}" for i in range(40)]
    dataset = load_dataset(with_columns(tmp_path / "a.csv", faces, eye_x=eye))
    assert list(dataset.labels) == ["eye_x"]
    assert_array_equal(dataset.labels["eye_x"], [float(text or "nan") for text in eye])

    assert colourings(dataset, 0)[0]["amounts"].count(None) == 14
    assert naming.groups(dataset, "eye_x")[-1].name == "(no value)"
    assert b"nan" not in weights_csv(dataset, 2)
    (tmp_path / "a.npz").write_bytes(images_npz(dataset))
    assert_array_equal(load_dataset(tmp_path / "a.npz").labels["eye_x"], dataset.labels["eye_x"])


def test_decimal_commas_odd_spaces_and_a_missing_person(faces, tmp_path):
    names = [
        name.replace(" ", "\u00a0") if i % 2 else f"{name}\u00a0" for i, name in enumerate(NAMES)
    ]
    path = with_columns(tmp_path / "a.csv", faces, ";", name=names, height=["1,60", "2"] * 20)
    labels = load_dataset(path).labels
    assert_array_equal(labels["subject"], NAMES)
    assert labels["height"].tolist() == [1.6, 2] * 20
    path = with_columns(tmp_path / "a.csv", faces, person=["", *np.arange(1, 40) // 10])
    assert load_dataset(path).labels["subject"][:2].tolist() == ["(no name)", "0"]


@pytest.mark.parametrize("decimals", [0, 3])
def test_a_last_row_of_means_is_no_person(faces, decimals, tmp_path):
    with_mean = np.concatenate([faces, faces.mean(axis=0, keepdims=True).round(decimals)])
    with pytest.warns(match="means of the others"):
        dataset = load_dataset(with_columns(tmp_path / "a.csv", with_mean, name=[*NAMES, "Mean"]))
    assert_array_equal(dataset.images, faces)
    assert_array_equal(dataset.labels["subject"], NAMES)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("header", [["name", *PIXELS], ["name", *PIXELS, ""]])
def test_a_comma_at_the_end_of_each_row(faces, header, tmp_path):
    rows = [[name, *pixels, ""] for name, pixels in zip(NAMES, flat(faces, "C"), strict=True)]
    table(tmp_path / "a.csv", rows, header)
    dataset = load_dataset(tmp_path / "a.csv")
    assert_array_equal(dataset.images, faces)
    assert_array_equal(dataset.labels["name"], NAMES)
