"""Test correcting who is who, and adding photos, arrays and labels to a set."""

import io

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from pca_core import InputError, align, load_dataset, load_photo
from pca_core.exports import images_npz
from pca_core.images.archives import Upload
from pca_core.images.resize import shrink_pixels
from pca_core.importing.apply.adding import added
from pca_core.importing.apply.corrections import Corrections, labels_of
from pca_core.importing.propose.proposal import proposal_for, propose
from pca_core.importing.propose.which_pictures import ArraySource, of_arrays
from pca_core.importing.read.files import read_files
from tests.course_files import flat
from tests.layouts import FIRST_NAMES, contents_of, laid_out, proposed, split, subjects
from tests.pictures import turned_phone_photo

AS_PROPOSED = Corrections()
CLASS = ["Ada", "Ada", "Bo", "Bo", "Cy", "Cy"]


@pytest.fixture(scope="module")
def group(pictures):
    name = lambda p, i: f"Class 4B/{FIRST_NAMES[p - 1]}/IMG_{p}{i}.jpg"  # noqa: E731
    return proposed(laid_out(pictures, name, 3, 2)[0])


def upload(name, content):
    return read_files([Upload(name, content)])


def array(name, values):
    np.save(file := io.BytesIO(), values)
    return upload(name, file.getvalue())


def test_renaming_merging_and_moving(group):
    corrections = AS_PROPOSED.with_name("Ada", "Ann").with_photo(5, "Ann")
    assert subjects(group, corrections) == ["Ann", "Ann", "Bo", "Bo", "Cy", "Ann"]
    corrections = corrections.with_name("Bo", "Ada").with_name("Ann", "Cy")
    assert subjects(group, corrections) == ["Cy", "Cy", "Ada", "Ada", "Cy", "Cy"]
    assert subjects(group, Corrections("nobody")) is None


def test_an_archive_for_each_newcomer(group, pictures):
    for person, name in [(10, "Zed"), (11, "Mia")]:
        photos = dict(zip(["front.jpg", "smile.jpg", "side.jpg"], pictures[person], strict=False))
        group = added(group, AS_PROPOSED, contents_of(photos, f"{name}.zip"))
    assert subjects(group) == [*CLASS, *["Zed"] * 3, *["Mia"] * 3]


@pytest.mark.parametrize(
    ("name", "person"),
    [
        ("dan_1.png", "dan"),
        ("Dan/IMG_1.png", "Dan"),
        ("eve.png", "eve"),
        ("IMG_1.png", "(no name)"),
        ("ADA 3.png", "Ada"),
    ],
)
def test_a_single_photo_joins_once(group, pictures, name, person):
    more = added(group, AS_PROPOSED, upload(name, pictures[0][5]))
    assert subjects(more) == [*CLASS, person]
    with pytest.raises(InputError, match="in the set already"):
        added(more, AS_PROPOSED, upload(name, pictures[0][5]))


def test_adding_undoes_no_correction(pictures):
    files, _ = laid_out(pictures, lambda p, i: f"{split(i)}/s{p}_{i}.png", 6)
    proposal = proposed(files)
    for corrections in (
        Corrections("folder 1"),
        AS_PROPOSED.with_name("s1", "Ada").with_photo(9, "X"),
    ):
        more = added(proposal, corrections, upload("dan_1.png", pictures[30][0]))
        assert subjects(more, corrections) == [*subjects(proposal, corrections), "dan"]


@pytest.mark.slow
@pytest.mark.parametrize(("offset", "count"), [(0, 6), (20, 12)])
def test_numbered_people_are_the_same_only_if_the_faces_agree(pictures, offset, count):
    first, _ = laid_out(pictures, "s{}/{}.pgm".format, 6, 5)
    second, _ = laid_out([p[5:] for p in pictures[offset:]], "s{}/1{}.pgm".format, 6, 3)
    assert len(set(subjects(added(proposed(first), AS_PROPOSED, contents_of(second))))) == count


@pytest.mark.parametrize("name", ["notes.txt", "a.jpg", "a.npy", "list.csv"])
def test_a_file_that_cannot_be_used_is_refused(group, name):
    with pytest.raises(InputError, match="No images"):
        added(group, AS_PROPOSED, upload(name, b"Taken in May.\nAsk Ada."))


def test_a_later_list_names_a_set_without_people_and_is_otherwise_only_offered(group, pictures):
    files, _ = laid_out(pictures, "IMG_{}{}.jpg".format, 3, 2)
    names = ["Xi", "Xi", "Yu", "Yu", "Zo", "Zo"]
    rows = "file,name\n" + "\n".join(map(",".join, zip(files, names, strict=True)))
    assert subjects(added(proposed(files), AS_PROPOSED, upload("a.csv", rows.encode()))) == names
    more = added(group, AS_PROPOSED, upload("a.csv", rows.encode()))
    assert subjects(more) == CLASS and subjects(more, Corrections("name")) == names


def test_a_chosen_reading_stays_when_its_labels_follow(orl):
    faces = shrink_pixels(orl.images[:40], (28, 23))
    source = propose(array("faces.npy", flat(faces, "C"))).pictures.source
    turned = proposal_for(
        of_arrays(ArraySource(source.variables, source.readings, source.readings[1]))
    )
    more = added(turned, AS_PROPOSED, array("subjects.npy", orl.labels["subject"][:40]))
    assert_array_equal(more.album.copies, faces.swapaxes(1, 2))
    assert subjects(more) == orl.labels["subject"][:40].tolist()


@pytest.mark.parametrize("order", [(0, 1, 2, 3), (0, 2, 1, 3), (0, 2, 3, 1)])
def test_parts_and_their_labels_may_come_one_by_one(orl, order):
    faces, who = shrink_pixels(orl.images[:60], (56, 46)), orl.labels["subject"][:60]
    is_test = np.arange(60) % 10 > 6
    files = [
        array(f"{name}_{part}.npy", values[rows])
        for part, rows in [("train", ~is_test), ("test", is_test)]
        for name, values in [("x", flat(faces, "F")), ("y", who)]
    ]
    proposal = propose(files[0])
    for place in order[1:]:
        proposal = added(proposal, AS_PROPOSED, files[place])
    assert_array_equal(proposal.album.copies, [*faces[~is_test], *faces[is_test]])
    assert list(map(int, subjects(proposal))) == [*who[~is_test], *who[is_test]]
    assert labels_of(proposal, AS_PROPOSED)["part"].tolist() == ["train"] * 42 + ["test"] * 18


def test_a_newcomer_to_an_exported_set_is_aligned_like_it():
    faces = load_dataset("orl-aligned").subset(np.arange(800) < 20)
    exported = propose(upload("a.npz", images_npz(faces)))
    more = added(exported, AS_PROPOSED, upload("eve.jpg", turned_phone_photo()))
    assert more.album.copies.shape == (21, 76, 64) and subjects(more)[19:] == ["2", "eve"]
    expected = align(load_photo(turned_phone_photo()), faces).image
    assert np.corrcoef(more.album.photo(20).ravel(), expected.ravel())[0, 1] > 0.95
