import numpy as np
import pytest
from sklearn.decomposition import PCA

from pca_core import InputError, track
from pca_core.tracking import runs
from pca_core.tracking.basis import Basis
from pca_core.tracking.clip import simulated
from pca_core.tracking.tracker import Settings
from studies.faceless_clips import away_and_back, scene
from studies.tracking import FRONTAL, david, marked, share_near


@pytest.fixture(scope="module")
def planted(orl):
    """Return a portrait that circles over noise: the frames, the first box and the centres."""
    t = np.linspace(0, 2 * np.pi, 70)
    corners = np.rint(np.column_stack([110 + 70 * np.sin(t), 70 - 40 * np.cos(t)])).astype(int)
    frames = np.random.default_rng(0).integers(90, 160, (len(t), 240, 320), np.uint8)
    for frame, (x, y) in zip(frames, corners, strict=True):
        frame[y : y + 112, x : x + 92] = orl.images[25]
    return frames, (*corners[0], 92, 112), corners + np.array([46, 56])


def test_a_planted_path_is_recovered(planted):
    frames, box, centres = planted
    result = track(frames, box)
    assert result.centres[0] == pytest.approx(centres[0])
    assert np.linalg.norm(result.centres - centres, axis=1).max() < 4
    assert not result.lost.any()


@pytest.mark.slow
@pytest.mark.parametrize("zoom", [1 / 3, 3])
def test_steps_scale_with_the_box(planted, zoom):
    frames, box, centres = planted
    resized = frames[:, 1::3, 1::3] if zoom < 1 else frames.repeat(3, 1).repeat(3, 2)
    found = track(resized, zoom * np.array(box)).centres
    assert np.linalg.norm(found / zoom - centres, axis=1).max() < 6


def test_a_seed_repeats_its_track(planted):
    frames, box, _ = planted
    first, again, other = (track(frames[:12], box, seed=seed).centres for seed in (3, 3, 4))
    assert (first == again).all() and (first != other).any()


@pytest.mark.slow
def test_after_a_cut_to_other_people_it_is_lost(orl):
    clip = simulated()
    others = orl.images[200:400:5][:40].reshape(5, 8, 112, 92).swapaxes(1, 2).reshape(560, 736)
    crowd = others[::2, ::2][: clip.frames.shape[1], : clip.frames.shape[2]]
    lost = track(np.concatenate([clip.frames[:40], [crowd] * 30]), clip.box).lost
    assert not lost[:40].any() and lost[40:].all()


def test_a_face_that_vanishes_is_called_lost(planted):
    frames, box, _ = planted
    empty = np.random.default_rng(1).integers(90, 160, (10, 240, 320), np.uint8)
    lost = track(np.concatenate([frames[:20], empty]), box).lost
    assert not lost[:20].any() and lost[20:].all()


@pytest.mark.parametrize("frames", [np.zeros((12, 40, 40)), np.ones((1, 40, 40), np.uint8)])
def test_blank_frames_give_finite_centres(frames):
    assert np.isfinite(track(frames, (5, 5, 20, 20)).centres).all()


@pytest.mark.parametrize(
    ("shape", "box", "cause"),
    [
        ((3, 40, 50), (60, 5, 20, 20), "outside the frame"),
        ((3, 40, 50), (5, 5, 0, 20), "at least 4"),
        ((3, 40, 50), (5, 5, 20), "four numbers"),
        ((3, 40, 50), (5, np.nan, 20, 20), "NaN"),
        ((3, 40, 50, 3), (5, 5, 20, 20), "grey frames"),
        ((0, 40, 50), (5, 5, 20, 20), "grey frames"),
    ],
)
def test_bad_input_names_its_cause(shape, box, cause):
    with pytest.raises(InputError, match=cause):
        track(np.zeros(shape), box)


def test_updates_equal_one_fit_when_nothing_is_forgotten_or_cut(orl):
    rows = orl.images[:41, ::4, ::4].reshape(41, -1).astype(float)
    basis = Basis.of(rows[0])
    for batch in np.split(rows[1:], 8):
        basis = basis.updated(batch, most=100, forgetting=1)
    reference = PCA(40, svd_solver="full").fit(rows)
    assert basis.mean == pytest.approx(reference.mean_)
    assert basis.lengths == pytest.approx(reference.singular_values_)
    assert np.abs(basis.axes @ reference.components_.T) == pytest.approx(np.eye(40), abs=1e-7)


def test_forgetting_lets_go_of_an_old_direction():
    steps = np.arange(-2, 3)[:, None]
    leading = []
    for forgetting in (1, 0.5):
        basis = Basis.of(np.zeros(2)).updated(steps * [9.0, 0], 2, forgetting)
        for _ in range(8):
            basis = basis.updated(steps * [0, 1.0], 2, forgetting)
        leading.append(np.abs(basis.axes[0]).argmax())
    assert leading == [0, 1]


@pytest.mark.slow
def test_on_the_simulated_clip_only_the_learner_holds_on():
    clip = simulated()
    learner, template = (
        runs.follow(clip, clip.box, Settings(learn=learn), int) for learn in (True, False)
    )
    assert not any(runs.losses(clip, clip.box, learner))
    assert any(runs.losses(clip, clip.box, template))


@pytest.mark.slow
def test_david_is_followed_for_five_seeds(data_file):
    frames, boxes = david(data_file("David.zip"))
    for seed in range(5):
        result = track(frames, boxes[0], seed=seed)
        assert share_near(result.centres, boxes) >= 0.95
        assert result.lost.mean() < 0.02


@pytest.mark.slow
@pytest.mark.parametrize(("how", "other"), [("pan", "rocket"), ("dissolve", "coffee")])
def test_a_face_that_leaves_slowly_is_lost_and_found_again(data_file, how, other):
    frames, boxes = (each[FRONTAL:] for each in david(data_file("David.zip")))
    clip = away_and_back(frames, boxes, scene(other, frames.shape[1:]), how, start=30)
    off, lost, ends_on_it = marked(*clip, boxes[0])
    assert off > 40 and lost >= 0.9 * off and ends_on_it


@pytest.mark.slow
def test_david_at_half_the_rate_is_never_lost_for_good(data_file):
    frames, boxes = (each[::2] for each in david(data_file("David.zip")))
    for seed in (2, 6):  # with which the particles stay behind on the wall
        off, lost, ends_on_it = marked(frames, boxes[:, :2] + boxes[:, 2:] / 2, boxes[0], seed)
        assert off < 30 and lost >= 0.9 * off and ends_on_it


@pytest.mark.slow
def test_a_bystander_is_not_taken_for_a_face_that_has_gone(orl):
    frames = np.random.default_rng(0).integers(120, 130, (36, 240, 320), np.uint8)
    frames[:, 60:172, 200:292] = orl.images[120]
    frames[:12, 60:172, 20:112] = orl.images[25]
    result = track(frames, (28, 75, 76, 92))
    assert result.lost[12:].all() and not result.lost[:9].any()
