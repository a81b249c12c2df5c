import gzip
import tracemalloc
import warnings

import h5py
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from scipy.io import savemat

from pca_core import InputError, fit, load_dataset
from pca_core.datasets import cached_dataset
from pca_core.images.archives import Upload
from pca_core.images.resize import shrink_pixels
from pca_core.importing import limits
from pca_core.importing.propose.proposal import propose
from pca_core.importing.read import arrays
from pca_core.importing.read.files import read_files
from tests.course_files import LAYOUTS, cells, flat, save_7_3, table
from tests.pictures import zipped


@pytest.fixture(scope="module")
def few(orl):
    return orl.images[:60], orl.labels["subject"][:60]


def assert_same_pictures(found, expected):
    assert found.shape == expected.shape
    assert np.corrcoef(found.ravel(), expected.ravel())[0, 1] > 0.9999


@pytest.mark.parametrize("name", LAYOUTS)
def test_each_layout_opens_upright_with_its_labels(name, few, tmp_path):
    path = tmp_path / f"file.{name[-3:]}"
    images, subjects = LAYOUTS[name](path, *few)
    with warnings.catch_warnings(record=True, action="always") as raised:
        dataset = load_dataset(path)
    assert_same_pictures(dataset.images, images)
    assert_array_equal(dataset.labels.get("subject"), subjects)
    assert ["fea_noisy" in str(w.message) for w in raised] == ([True] if name == "yale_mat" else [])


@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize(
    ("name", "file", "size"),
    [
        ("digits", None, (8, 8)),
        ("orl-aligned", None, (19, 16)),
        ("orl-relit", None, (32, 32)),
        ("mnist", "train-images-idx3-ubyte.gz", (28, 28)),
        ("yale", "yalefaces.tar.gz", (30, 40)),
        ("yale-b", "CroppedYale.zip", (32, 32)),
    ],
)
def test_real_sets_open_upright_in_either_order(name, file, size, order, data_file, tmp_path):
    if file:
        data_file(file)
    images = shrink_pixels(cached_dataset(name).images[:160], size)
    np.save(tmp_path / "a.npy", flat(images, order))
    assert_array_equal(load_dataset(tmp_path / "a.npy").images, images)


def test_olivettis_own_file(data_file):
    path = data_file("olivettifaces.mat")
    with warnings.catch_warnings(action="ignore"):
        assert_array_equal(load_dataset(path).images, load_dataset("olivetti").images)


def test_digits_in_two_tables_are_joined_with_their_part(tmp_path):
    digits = cached_dataset("digits")
    rows = np.c_[flat(digits.images, "C"), digits.labels["digit"]]
    table(tmp_path / "digits_train.csv", rows[:90])
    table(tmp_path / "digits_test.csv", rows[90:120])
    with pytest.warns(match="do not look like faces. subject='column 65'"):
        dataset = load_dataset(tmp_path)
    assert_array_equal(dataset.images, digits.images[:120])
    assert_array_equal(dataset.labels["column 65"], digits.labels["digit"][:120])
    assert dataset.labels["part"].tolist() == ["train"] * 90 + ["test"] * 30


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("names", [("x_train", "x_test"), ("train", "test")])
def test_a_training_stack_and_a_test_stack_are_joined(few, names, tmp_path):
    (faces, who), path = few, tmp_path / "a.npz"
    stacks = dict(zip(names, (faces[:40], faces[40:]), strict=True))
    np.savez(path, **stacks, y_train=who[:40], y_test=who[40:])
    dataset = load_dataset(path)
    assert_array_equal(dataset.images, faces)
    assert_array_equal(dataset.labels["subject"], who)
    assert dataset.labels["part"].tolist() == ["train"] * 40 + ["test"] * 20


def test_labels_may_lie_in_a_file_of_their_own(few, tmp_path):
    np.save(tmp_path / "faces.npy", few[0] / 255)
    np.save(tmp_path / "faces_target.npy", few[1])
    labels = load_dataset(tmp_path).labels
    assert_array_equal(labels["subject"], few[1])
    assert "faces_target" in labels


@pytest.mark.parametrize(("scale", "mark"), [(255, -9999), (255, 255), (1, -9999)])
def test_one_value_far_from_all_others_is_refused_by_its_place(few, scale, mark, tmp_path):
    values = few[0] / scale
    values[7, 20, 30] = mark
    np.save(tmp_path / "a.npy", values)
    with pytest.raises(InputError, match=f"Image 8 has the value {mark} in row 21, column 31"):
        load_dataset(tmp_path / "a.npy")


def test_shape_and_order_are_obeyed_even_for_noise(tmp_path):
    noise = np.random.default_rng(0).integers(0, 256, (30, 120), np.uint8)
    np.save(path := tmp_path / "a.npy", noise)
    with pytest.raises(InputError, match=r"looks like pictures.*shape="):
        load_dataset(path)
    for order in "CF":
        images = load_dataset(path, shape=(12, 10), order=order).images
        assert_array_equal(images[3], noise[3].reshape((12, 10), order=order))
    for hint, cause in [
        ({"shape": (7, 7)}, "7 × 7"),
        ({"shape": 5}, "height"),
        ({"order": "x"}, "'F'"),
    ]:
        with pytest.raises(InputError, match=cause):
            load_dataset(path, **hint)


def test_smooth_curves_are_not_pictures(tmp_path):
    np.save(tmp_path / "a.npy", np.random.default_rng(0).normal(size=(50, 1024)).cumsum(axis=1))
    with pytest.raises(InputError, match="looks like pictures"):
        load_dataset(tmp_path / "a.npy")


def test_a_stack_of_frames_that_hardly_change_stays_as_it_is(orl, tmp_path):
    frames = orl.images[0] + np.arange(100)[:, None, None] // 10
    np.save(tmp_path / "a.npy", frames)
    assert_array_equal(load_dataset(tmp_path / "a.npy").images, frames)


@pytest.mark.parametrize(
    "scaled", [lambda x: x / 230, lambda x: x / 255 - 0.5, lambda x: x * 16, lambda x: x * 1e-6 + 3]
)
def test_any_range_keeps_its_eigenfaces(few, scaled, tmp_path):
    values = scaled(few[0].astype(int))
    np.save(tmp_path / "a.npy", values)
    ours, theirs = fit(load_dataset(tmp_path / "a.npy").images), fit(values)
    assert_allclose(ours.eigenfaces[:5], theirs.eigenfaces[:5], atol=3e-4)
    assert "grey level = " in propose(read_files([tmp_path / "a.npy"])).pictures.how_read


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda row: row[:-3], "row 41 ends after 61 values"),
        (lambda row: [*row, 1], "row 41 has 65 values"),
        (lambda row: [*row[:9], "NaN", *row[10:]], "row 41, column 10 holds “NaN”"),
        (lambda row: [*row[:9], "1O", *row[10:]], "row 41, column 10 holds “1O”"),
        (lambda row: [*row[:9], "", *row[10:]], "row 41, column 10 holds nothing"),
    ],
)
def test_a_fault_in_a_table_is_named_by_row_and_column(spoil, message, tmp_path):
    rows = flat(cached_dataset("digits").images[:50], "C").tolist()
    table(tmp_path / "a.csv", [*rows[:40], spoil(rows[40]), *rows[41:]])
    with pytest.raises(InputError, match=message):
        load_dataset(tmp_path / "a.csv")


def test_columns_sorted_as_text_accents_apart_and_a_row_of_totals(tmp_path):
    images, path = cached_dataset("digits").images[:50], tmp_path / "a.csv"
    order = sorted(range(64), key=str)
    rows = [["Chloe\u0301", *row] for row in flat(images, "C")[:, order].tolist()]
    head = ["name", *(f"p{i}" for i in order)]
    table(path, [head, *rows])
    dataset = load_dataset(path)
    assert_array_equal(dataset.images, images)
    assert set(dataset.labels["name"]) == {"Chlo\u00e9"}
    table(path, [head, *rows, ["Total", *np.sum([row[1:] for row in rows], axis=0)]])
    with pytest.raises(InputError, match="last row holds the totals"):
        load_dataset(path)


@pytest.mark.parametrize(
    "value", [{"a": "text"}, cells([np.ones((5, 6)), np.ones((7, 7))]), sparse.eye(40).tocsc()]
)
def test_a_variable_without_images_is_named(value, tmp_path):
    savemat(tmp_path / "a.mat", {"odd": value})
    with pytest.raises(InputError, match="“odd"):
        load_dataset(tmp_path / "a.mat")


@pytest.mark.parametrize("kind", ["compressed", "sparse", "7.3"])
def test_sizes_are_checked_before_memory_is_taken(kind, tmp_path, monkeypatch):
    path, zeros = tmp_path / "a.mat", np.zeros((3000, 1000))
    if kind == "7.3":
        save_7_3(path, X=zeros)
    else:
        value = sparse.csc_array(zeros) if kind == "sparse" else cells([zeros, zeros[:2]])
        savemat(path, {"X": value}, do_compression=True)
    monkeypatch.setattr(arrays, "MAX_UNPACKED_BYTES", 2**20)
    tracemalloc.start()
    with pytest.raises(InputError, match="passes the limit"):
        load_dataset(path)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < zeros.nbytes / 10


@pytest.mark.parametrize("is_sparse", [True, False])
def test_an_unrelated_matrix_is_not_filled_in_or_copied(is_sparse, few, tmp_path):
    other = sparse.eye(10_000, format="csc") if is_sparse else np.eye(2000)
    savemat(tmp_path / "a.mat", {"X": flat(few[0], "F"), "W": other})
    tracemalloc.start()
    with pytest.warns(match="W: It"):
        assert_array_equal(load_dataset(tmp_path / "a.mat").images, few[0])
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 30e6 + (0 if is_sparse else other.nbytes)


@pytest.mark.parametrize("kind", ["digits", "noise", "words"])
def test_a_table_with_too_many_rows_is_refused_before_its_end(kind, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MAX_ROWS", 500)
    rows = {
        "digits": flat(load_dataset("digits").images, "C"),
        "noise": np.random.default_rng(0).integers(0, 255, (1500, 64)),
        "words": [["north", "apples", "3"]] * 1500,
    }[kind]
    table(path := tmp_path / "a.csv", [*rows, ['"a quote that is never closed']])
    with pytest.raises(InputError, match="more rows than the limit of 500"):
        load_dataset(path)


def test_images_as_columns_may_have_more_pixels_than_the_limit_of_rows(few, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MAX_ROWS", 500)
    table(path := tmp_path / "a.csv", flat(few[0][:20], "C").T)
    assert_array_equal(load_dataset(path).images, few[0][:20])


def test_a_mat_file_cannot_lead_to_another_file(few, tmp_path):
    save_7_3(tmp_path / "other.mat", X=flat(few[0], "F"))
    save_7_3(tmp_path / "a.mat", n=np.ones((1, 1)))
    with h5py.File(tmp_path / "a.mat", "r+") as file:
        file["X"] = h5py.ExternalLink(str(tmp_path / "other.mat"), "X")
    with pytest.raises(InputError, match="No images"):
        load_dataset(tmp_path / "a.mat")


@pytest.mark.parametrize("name", ["face_mat", "unit_rows_mat"])
@pytest.mark.parametrize("length", [0, 100, 130, 5000])
def test_a_cut_off_mat_file(name, length, few, tmp_path):
    LAYOUTS[name](path := tmp_path / "a.mat", *few)
    with pytest.raises(InputError, match=r"a\.mat"):
        propose(read_files([Upload("a.mat", path.read_bytes()[:length])]))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("each", [3, 10])
@pytest.mark.parametrize("suffix", [".mat", ".npy"])
@pytest.mark.parametrize(
    "arranged",
    [
        lambda faces: faces.transpose(2, 3, 1, 0),
        lambda faces: faces.transpose(3, 2, 1, 0).reshape(1920, -1, 12),
        lambda faces: faces,
        lambda faces: faces.reshape(12, -1, 1920),
    ],
)
def test_an_axis_of_people_is_a_label(arranged, suffix, each, orl, tmp_path):
    faces = shrink_pixels(orl.images[:120], (48, 40)).reshape(12, 10, 48, 40)[:, :each]
    path = tmp_path / f"a{suffix}"
    if suffix == ".mat":
        savemat(path, {"pose": arranged(faces)})
    else:
        np.save(path, arranged(faces))
    dataset = load_dataset(path)
    assert_array_equal(dataset.images, faces.reshape(-1, 48, 40))
    assert_array_equal(dataset.labels["subject"], np.repeat(np.arange(1, 13), each))


def test_the_photos_show_which_axis_is_the_people(orl, tmp_path):
    faces = shrink_pixels(orl.images[:120], (48, 40)).reshape(12, 10, 48, 40)
    savemat(tmp_path / "a.mat", {"pose": faces.transpose(2, 3, 0, 1)})
    assert_array_equal(load_dataset(tmp_path / "a.mat").labels["subject"], [*range(1, 13)] * 10)


def test_faces_go_before_non_faces(orl, tmp_path):
    faces = shrink_pixels(orl.images[:90], (19, 19))
    things = shrink_pixels(orl.images[:, ::-1, :40], (19, 19))
    parts = {"train_faces": faces[:60], "test_faces": faces[60:]}
    parts |= {"train_nonfaces": things[:200], "test_nonfaces": things[200:]}
    savemat(tmp_path / "a.mat", {name: flat(images, "F") for name, images in parts.items()})
    with pytest.warns(match="train_nonfaces"):
        assert_array_equal(load_dataset(tmp_path / "a.mat").images, faces)


@pytest.mark.parametrize(
    ("name", "content", "advice"),
    [
        ("faces.rda", gzip.compress(b"RDX3" * 200), r"R’s own format.*write\.csv"),
        ("faces.RData", b"RDX3", r"R’s own format.*write\.csv"),
        ("faces.pkl", b"\x80\x04", r"pickle.*numpy\.savez"),
        ("faces.xlsx", zipped({"xl/workbook.xml": b"<a/>"}), "spreadsheet.*CSV UTF-8"),
    ],
    ids=["rda", "RData", "pkl", "xlsx"],  # the packed bytes hold the time
)
def test_another_format_is_named_with_the_way_out(name, content, advice):
    with pytest.raises(InputError, match=advice):
        propose(read_files([Upload(name, content)]))


def test_a_dat_file_of_numbers_is_a_table(few, tmp_path):
    faces = shrink_pixels(few[0], (28, 23))
    np.savetxt(tmp_path / "faces.dat", flat(faces, "C"))
    assert_array_equal(load_dataset(tmp_path / "faces.dat").images, faces)


@pytest.mark.parametrize("size", [(112, 92), (64, 64), (32, 32)])
@pytest.mark.parametrize("face", [0, 57, 333])
def test_one_picture_is_called_so(orl, face, size, tmp_path):
    np.save(tmp_path / "a.npy", shrink_pixels(orl.images[face : face + 1], size)[0])
    with pytest.raises(InputError, match=f"one picture of {size[0]} × {size[1]}"):
        load_dataset(tmp_path / "a.npy")


@pytest.mark.parametrize(
    ("name", "shape", "people"),
    [
        ("face.mat", (520, 56, 46), 52),
        ("Yale_32x32.mat", (165, 32, 32), 15),
        ("ORL_32x32.mat", (400, 32, 32), 40),
        ("freyface.mat", (1965, 28, 20), 0),
        ("face_data_LRC.csv", (750, 15, 15), 50),
        ("mnist_train_100.csv", (100, 28, 28), 0),
    ],
)
def test_the_real_files(name, shape, people, data_file):
    with warnings.catch_warnings(record=True, action="always") as raised:
        dataset = load_dataset(data_file("course") / name)
    assert dataset.images.shape == shape
    assert len(set(dataset.labels.get("subject", []))) == people
    assert any("no subject" in str(warning.message) for warning in raised) == ("mnist" in name)
