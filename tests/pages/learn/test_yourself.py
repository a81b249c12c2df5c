"""Test the help for a student's program: checkpoints, diagnosis and answers."""

import io

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from playwright.sync_api import expect
from scipy.io import loadmat
from sklearn.decomposition import PCA
from sklearn.neighbors import NearestNeighbors

from pca_core.diagnosis.practice import checkpoint_outcomes
from tests.pages.actions import drawn, expect_link, numbers, press, select, settled, upload
from tests.pages.learn.test_page import step


def squares(values):
    return np.square(values).sum()


@pytest.fixture(scope="module")
def faces(orl):
    return orl.images[:100].reshape(100, -1)


@pytest.fixture(scope="module")
def by_scikit_learn(orl):
    """Return scikit-learn's result in other units, and with the pixels in another order."""
    X = orl.images[:100].swapaxes(1, 2).reshape(100, -1) / 255
    pca = PCA(20, svd_solver="full").fit(X)
    A, W, V = X - pca.mean_, pca.transform(X), pca.components_
    nearest = NearestNeighbors(n_neighbors=1).fit(W).kneighbors()[1].ravel()
    return {
        "own-centre": squares(A) / squares(X),
        "own-eigenvalues": pca.explained_variance_[0] / pca.explained_variance_[1],
        "own-eigenfaces": np.abs(V[0]).max() / np.abs(V[1]).max(),
        "own-weights": squares(W) / squares(A),
        "own-rebuilt": squares(X - pca.inverse_transform(W)) / squares(A),
        "own-nearest": np.mean(nearest // 10 == np.arange(100) // 10),
    }


def test_the_checkpoints_are_scikit_learns(by_scikit_learn):
    assert {key: each.right for key, each in checkpoint_outcomes().items()} == pytest.approx(
        by_scikit_learn
    )


def answer(place, text, which=0):
    form = place.locator(".ef-answer").nth(which)
    form.locator("input").fill(text)
    form.locator("input").press("Enter")
    return form.get_by_role("status")


@pytest.mark.app_and_site
def test_from_the_download_through_every_checkpoint(visit, faces, by_scikit_learn):
    page = visit("/learn?chapter=yourself")
    readers = {
        ".npz": lambda path: np.load(path)["images"],
        ".mat": lambda path: loadmat(path, appendmat=False)["images"],
        ".csv": lambda path: np.loadtxt(path, delimiter=","),
    }
    for suffix, read in readers.items():
        with page.expect_download() as download:
            page.get_by_role("button", name=suffix).click()
        assert_array_equal(read(str(download.value.path())), faces)

    for key, value in by_scikit_learn.items():
        expect(answer(step(page, key), f"{value:.4g}")).to_have_text("Right.")
    values = np.linalg.eigvalsh(faces @ faces.T.astype(float))
    told = answer(step(page, "own-eigenvalues"), f"{values[-1] / values[-2]:.4g}")
    expect(told.get_by_role("listitem")).to_contain_text(["No centring"])
    expect(answer(step(page, "own-nearest"), "1")).to_contain_text("matched with itself")
    told = answer(step(page, "own-rebuilt"), "0.1234")
    expect(told).to_contain_text("does not match any known mistake")
    expect(
        answer(step(page, "own-weights"), f"{by_scikit_learn['own-weights']:.2f}")
    ).to_contain_text("four digits")

    press(page, "Next")
    expect_link(page, "chapter=today")
    press(settled(page), "Previous")
    expect(step(page, "own-centre").get_by_role("status")).to_have_text("Right.")


@pytest.mark.app_and_site
def test_a_mistake_stands_above_the_right_result(visit, faces):
    page = visit("/learn?chapter=yourself&step=mistakes&mistake=mean-not-added")
    lab = step(page, "mistakes")
    errors = lab.locator("figcaption b")
    pca = PCA(20, svd_solver="full").fit(faces)
    rebuilt = pca.inverse_transform(pca.transform(faces[12:13]))
    expected = [
        np.sqrt(np.square(each - faces[12]).mean()) for each in (rebuilt - pca.mean_, rebuilt)
    ]
    assert [numbers(errors.nth(i))[0] for i in (0, 1)] == pytest.approx(expected, abs=0.06)
    lab.get_by_role("slider").press("End")
    expect(errors.last).to_have_text("error 0.0")
    select(page, "Mistake", "The small matrix’s eigenvectors")
    expect(lab).to_contain_text("the shapes do not fit")
    expect_link(page, "mistake=gram-vectors")
    page.reload()
    expect(step(drawn(page), "mistakes")).to_contain_text("the shapes do not fit")


def test_uploaded_arrays_are_diagnosed_for_their_owner_alone(visit, faces):
    page = visit("/learn?chapter=yourself&step=diagnosis")
    V = PCA(10).fit(faces).components_
    for scale, verdict in [
        (3, "the eigenfaces do not have length 1"),
        (-1, "Your eigenfaces are right"),
    ]:
        np.savez(file := io.BytesIO(), eigenfaces=scale * V)
        upload(settled(page), "mine.npz", file.getvalue())
        expect(page.get_by_text(verdict)).to_be_visible()
    expect(page.get_by_role("img", name="Your eigenfaces")).to_be_visible()
    expect(page.get_by_text("mine.npz: Your eigenfaces are right")).to_be_visible()
    expect(visit("/learn?chapter=yourself").locator(".st-key-report")).to_have_count(0)
    upload(settled(page), "mine.py", b"print(1)")
    expect(page.get_by_text("It is not an .npz or .mat file")).to_be_visible()
    expect(page.get_by_text("Your eigenfaces are right")).to_have_count(0)


@pytest.mark.app_and_site
def test_an_exercise_gives_a_hint_first_and_its_working_on_request(visit):
    first = step(visit("/learn?chapter=exercises"), "five-points")
    expect(answer(first, "5", 1)).to_contain_text("Not yet. The eigenvalues add up")
    expect(first.get_by_text("twice on its diagonal")).to_be_hidden()
    for text in ("9/2", "4,5"):
        expect(answer(first, text, 1)).to_have_text("Right.")
    first.get_by_text("The working").click()
    expect(first.get_by_text("twice on its diagonal")).to_be_visible()


@pytest.mark.on_site
def test_an_answer_from_rounded_steps_is_right_and_survives_a_reload(visit):
    page = visit("/learn?chapter=exercises")
    second = step(page, "new-point")
    for which, text in enumerate(["4/√2", "6.9997", "1.999"]):
        expect(answer(second, text, which)).to_have_text("Right.")
    page.reload()
    expect(second.locator("input").first).to_have_value("4/√2")
    expect(second.get_by_text("Right.")).to_have_count(3)


@pytest.mark.on_site
def test_a_seed_is_a_problem_with_its_own_answers(visit):
    worked = step(visit("/learn?chapter=by-hand&problem=7"), "worked")
    xs, ys, new = (
        np.array(f.input_value().split(), float) for f in worked.locator(".ef-fields input").all()
    )
    pca = PCA().fit(np.c_[xs, ys])
    for which, value in enumerate([*pca.explained_variance_, pca.transform([new])[0, 0]]):
        expect(answer(worked, f"{value:.3f}", which)).to_have_text("Right.")
    expect(answer(worked, "999")).to_contain_text("Not yet")
    press(worked, "New problem")
    expect(worked.locator(".ef-answer input").first).to_have_value("")
