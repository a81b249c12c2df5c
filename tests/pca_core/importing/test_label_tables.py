"""Test tables of labels: beside photos, and beside pixels in one table."""

import numpy as np
import pandas
import pytest
from numpy.testing import assert_array_equal

from pages.browser import naming
from pages.explore.payloads import colourings
from pca_core import InputError, load_dataset
from pca_core.exports import images_npz, weights_csv
from pca_core.images.resize import shrink_pixels
from tests.course_files import flat, table
from tests.layouts import is_right, laid_out

NAMES = np.repeat(["Ada Li", "Bo", "Cy", "Di"], 10)
PIXELS = [f"p{i}" for i in range(28 * 23)]


@pytest.fixture(scope="module")
def faces(orl):
    return shrink_pixels(orl.images[:40], (28, 23))


@pytest.fixture
def beside(pictures, load):
    """Load so many photos of each person, in this order, together with some tables."""

    def beside(names, tables, each=1):
        return load({name: pictures[i // each][i % each] for i, name in enumerate(names)} | tables)

    return beside


@pytest.mark.parametrize(
    "text",
    [
        "file;mood;name\nB.PNG;sad;Bo\nx/a.png;glad;Ada\n",
        "\ufeffb,Bo\r\na,Ada\r\n",
        "Name,File\nAda,a\nBo,b",
        "file,name\na.jpg,Ada\nx/b.jpeg,Bo",
        "file,name\na.png,Ada,\nb.png,Bo,\n",
        'Class 4B; May 2024\n\n"file","name"\n"a.png","Ada"\n"b.png","Bo"\n',
        "Photo,Person,\nfile,name,age\na.png,Ada,30\nb.png,Bo,4",
        "file\tname\tage\n\t\tyears\nC:\\all\\a.png\tAda\t30\nC:\\all\\b.png\tBo\t4",
        "filename,Ada,Bo,Cy\na.png,1,0,0\nb.png,0,1.0,0",
    ],
)
def test_a_table_beside_the_photos_outranks_their_folders(beside, text):
    dataset, warned = beside(["x/a.png", "x/b.png", "y/c.png"], {"list.csv": text})
    assert dataset.labels["subject"].tolist() == ["Ada", "Bo", "(no name)"]
    assert not warned


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("file,name\nx/a.png,Zoë\nx/b.png,Bo".encode("cp1252"), "CSV UTF-8"),
        ("file\tname\nx/a.png\tZoë\nx/b.png\tBo".encode("utf-16"), "CSV UTF-8"),
        ("file,name\na.png,Ada\nb.png,Li, Bo\nc.png,Cy\n", "row 3 has 3 values"),
        ("file,name\nx.png,Ada\ny.png,Bo", "No column has their file names"),
        ("file,name\na.png,Ada\na.png,Bo\nb.png,Bo", "“a.png” is listed twice"),
        ("file,name\na.png,\nb.png,\nc.png,", "has no labels"),
        ("Taken in May.\nAsk Ada.", "No column has their file names"),
        ("file,name\n", "a header, but no rows"),
        ("", "is empty"),
    ],
)
def test_a_table_that_cannot_be_used_says_why(beside, content, message):
    dataset, warned = beside(["x/a.png", "y/b.png", "z/c.png"], {"list.csv": content})
    assert dataset.labels["subject"].tolist() == ["x", "y", "z"]
    assert "list.csv: " in warned and message in warned


def test_an_id_is_not_taken_for_a_file_name(beside):
    names = ["s1/1.pgm", "s1/2.pgm", "s2/1.pgm", "s2/2.pgm"]
    rows = "id,name,file\n1,Ada,s1/1.pgm\n2,Ada,s1/2.pgm\n3,Bo,s2/1.pgm\n4,Bo,s2/2.pgm"
    dataset, warned = beside(names, {"l.csv": rows}, each=2)
    assert dataset.labels["subject"].tolist() == ["Ada", "Ada", "Bo", "Bo"] and not warned


@pytest.mark.parametrize("name", ["s{}/{}.pgm".format, lambda p, i: f"s{p}/{10 * p + i - 9}.pgm"])
def test_a_roster_does_not_rename_photos(pictures, load, name):
    files, truth = laid_out(pictures, name, 40)
    dataset, warned = load(
        files | {"r.csv": "id,name\n" + "".join(f"{i},N{i}\n" for i in range(1, 41))}
    )
    assert is_right(dataset, truth) and "r.csv" in warned


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("file,participant,session", "{file},P{person},S{half}"),
        ("", "{file},{person},{photo}"),
        ("file,first name,last name", "{file},{first},{last}"),
        ("file;x;y", "{file};{half};{person}"),
    ],
)
def test_which_column_is_the_people(beside, header, row):
    names = [f"{i + 1:06}.jpg" for i in range(24)]
    rows = [
        row.format(
            file=name,
            person=i // 4,
            photo=i % 4,
            half=i % 2,
            first="AB"[i // 12],
            last="XYZ"[i // 4 % 3],
        )
        for i, name in enumerate(names)
    ]
    dataset, warned = beside(names, {"list.csv": "\n".join([header, *rows])}, each=4)
    assert is_right(dataset, {name: i // 4 for i, name in enumerate(names)}) and not warned


def test_two_lists_of_the_same_photos_are_two_labels(beside):
    names = [f"{i + 1:06}.jpg" for i in range(12)]
    tables = {
        "identity.txt": "".join(f"{name} {100 + i // 4}\n" for i, name in enumerate(names)),
        "parts.txt": "".join(f"{name} {i % 2}\n" for i, name in enumerate(names)),
    }
    labels = beside(names, tables, each=4)[0].labels
    assert (
        labels["subject"].tolist()
        == labels["identity"].tolist()
        == [100] * 4 + [101] * 4 + [102] * 4
    )
    assert labels["parts"].tolist() == [0, 1] * 6


@pytest.mark.parametrize(("first", "age"), [("2.0E+01", 20), ("+20.", 20), ("2O", np.nan)])
def test_an_odd_cell_in_the_first_row_costs_no_people(beside, first, age):
    names = ["a.png", "b.png", "c.png", "d.png"]
    rows = f"a.png,Ada,{first}\nb.png,Ada,20\nc.png,Bo,31\nd.png,Bo,31"
    dataset, warned = beside(names, {"l.csv": f"file,name,age\n{rows}"}, each=2)
    assert dataset.labels["subject"].tolist() == ["Ada", "Ada", "Bo", "Bo"]
    assert_array_equal(dataset.labels["age"], [age, 20, 31, 31])
    assert ("row 2, “age”: “2O” is not a number" in warned) == np.isnan(age)


@pytest.mark.parametrize("with_numbers", [True, False])
def test_two_lists_are_the_parts_of_one_set(beside, with_numbers):
    names = [f"images/person{i // 10 + 1:02}_{i % 10:02}.png" for i in range(100)]
    lines = np.array(
        [f"{name} {i // 10 + 1}" if with_numbers else name for i, name in enumerate(names)]
    )
    is_test = np.arange(100) % 10 > 6
    lists = {"train.txt": "\n".join(lines[~is_test]), "test.txt": "\n".join(lines[is_test])}
    dataset, warned = beside(names, lists, each=10)
    assert dataset.labels["subject"].tolist() == [name[7:15] for name in names]
    assert_array_equal(dataset.labels["part"], np.where(is_test, "test", "train"))
    assert not warned


def test_a_list_leaves_out_one_persons_photo_of_a_common_name(beside):
    names = ["a/1.png", "a/2.png", "b/1.png", "b/2.png"]
    rows = "file,name,age\na/1.png,Ada,30\na/2.png,Ada,30\nb/1.png,Bo,4"
    labels = beside(names, {"l.csv": rows}, each=2)[0].labels
    assert labels["subject"].tolist() == ["Ada", "Ada", "Bo", "(no name)"]
    assert_array_equal(labels["age"], [30, 30, 4, np.nan])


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


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "above",
    [
        [["name", *PIXELS], ["", *["level"] * len(PIXELS)]],
        [["labels", "pixels", *[""] * (len(PIXELS) - 1)], ["name", *PIXELS]],
        [["Faces of 2024", *[""] * len(PIXELS)], [], ["name", *PIXELS]],
    ],
    ids=["units", "two rows", "title"],
)
def test_what_stands_above_the_pixels(faces, above, tmp_path):
    rows = [[name, *pixels] for name, pixels in zip(NAMES, flat(faces, "C"), strict=True)]
    table(tmp_path / "a.csv", [*above, *rows])
    dataset = load_dataset(tmp_path / "a.csv")
    assert_array_equal(dataset.images, faces)
    assert_array_equal(dataset.labels["subject"], NAMES)


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([], "a.csv is empty"),
        ([["name", *PIXELS]], "a header, but no rows"),
        ([["1O", *[7] * 63], *[[7] * 64] * 5], "row 1, column 1 holds “1O”"),
    ],
)
def test_a_table_without_usable_pixels_says_why(rows, message, tmp_path):
    table(tmp_path / "a.csv", rows)
    with pytest.raises(InputError, match=message):
        load_dataset(tmp_path / "a.csv")
