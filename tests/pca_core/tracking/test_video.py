import io
from fractions import Fraction

import av
import numpy as np
import pytest

from pca_core import InputError
from pca_core.tracking import runs
from pca_core.tracking.clip import simulated
from pca_core.tracking.tracker import Settings
from pca_core.tracking.video import MAX_BYTES, read_video
from tests.videos import INTERLACED, gif, tagged_clockwise, video


@pytest.fixture(scope="module")
def frames():
    return simulated().frames[:12]


def difference(clip, frames):
    assert clip.frames.shape == frames.shape
    return np.abs(clip.frames - frames.astype(float)).mean()


@pytest.mark.parametrize("ending", ["mp4", "mov", "webm", "gif"])
def test_each_container_gives_the_frames_and_a_box_round_the_face(frames, ending):
    clip = read_video(video(frames, ending, rate=10))
    assert difference(clip, frames) < 4
    assert clip.seconds == pytest.approx(np.arange(12) / 10)
    left, top, width, height = clip.box
    assert (left + width / 2, top + height / 2) == pytest.approx(simulated().truth[0], abs=5)


@pytest.mark.parametrize("quarters", [1, 2, 3])
def test_the_rotation_tag_is_applied(frames, quarters):
    stored = np.ascontiguousarray(np.rot90(frames, quarters, axes=(1, 2)))
    assert difference(read_video(tagged_clockwise(video(stored), quarters)), frames) < 4


def test_a_tag_that_is_not_utf8_is_passed_over(frames):
    tagged = video(frames)
    assert b"Lavf" in tagged
    assert difference(read_video(tagged.replace(b"Lavf", b"Caf\xe9")), frames) < 4


def test_an_interlaced_video_shows_nothing_of_the_one_before(frames):
    read_video(video(frames.repeat(2, 1).repeat(2, 2)[:, :384]))
    grey = video(np.full((25, 384, 640), 128, np.uint8), rate=25, options=INTERLACED)
    assert next(av.open(io.BytesIO(grey)).decode()).interlaced_frame
    assert np.unique(read_video(grey).frames).tolist() == [128]


def test_ten_bits_with_a_phones_hdr_tags_give_the_picture(frames):
    hdr = video(frames, pix_fmt="yuv420p10le", color_trc=18, color_primaries=9, colorspace=9)
    assert difference(read_video(hdr), frames) < 4


@pytest.mark.parametrize(
    "make",
    [
        lambda frames: video([*frames[:1].repeat(60, 0), *frames], rate=10, skipped=60),
        lambda frames: gif(frames, [100] * 11 + [8000]),
        lambda frames: video(frames, "webm", rate=10, sound_seconds=8),
    ],
    ids=["trimmed", "held last frame", "longer sound"],
)
def test_an_intact_video_is_not_called_damaged(frames, make):
    clip = read_video(make(frames))
    assert difference(clip, frames) < 4
    assert clip.seconds == pytest.approx(np.arange(12) / 10)
    assert not clip.broken_off


def test_a_long_large_video_is_cut_thinned_and_shrunk():
    clip = read_video(video([np.full((64, 640), i % 200, np.uint8) for i in range(660)], rate=30))
    assert clip.frames.shape == (300, 32, 320)
    assert (clip.cut, clip.reduction, clip.box) == (True, 2, None)


def test_a_video_that_ends_early_says_so():
    whole = video(simulated().frames[:60], "webm")
    assert [read_video(c).broken_off for c in (whole, whole[: len(whole) // 2])] == [False, True]


def test_refusals_name_their_cause(frames, tmp_path):
    good = video(frames)
    (tmp_path / "other.mp4").write_bytes(good)
    for content, cause in [
        (b"", "not a video"),
        (f"#EXTM3U\n#EXTINF:1,\n{tmp_path}/other.mp4\n".encode(), "not a video"),
        (f"ffconcat version 1.0\nfile {tmp_path}/other.mp4\n".encode(), "not a video"),
        (video(frames, "avi"), "not a video"),
        (good[: len(good) // 2], "cut off or damaged"),
        (video(frames[:1], "gif"), "only one frame"),
        (video(np.zeros((2, 2400, 4096), np.uint8), "mov"), "4,096 x 2,400 pixels"),
        (bytes(MAX_BYTES + 1), "limit is 200 MB"),
    ]:
        with pytest.raises(InputError, match=cause):
            read_video(content)


def test_a_playlist_behind_the_start_of_a_video_is_not_followed(frames, tmp_path):
    (tmp_path / "other.mp4").write_bytes(video(frames))
    playlist = f"\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\n{tmp_path}/other.mp4\n#EXT-X-ENDLIST\n"
    for start in (b"#EXTfree", b"\0\0\0\x08free#EXTM3U", b"GIF89a#EXTM3U"):
        with pytest.raises(InputError):
            read_video(start + playlist.encode())


def test_a_video_that_fades_in_is_followed_from_its_first_face():
    whole = simulated()
    fade = np.clip(np.arange(-5, 35) / 8, 0, 1)[:, None, None]
    clip = read_video(video((whole.frames[:40] * fade).astype(np.uint8)))
    assert 10 <= clip.start <= 16
    sightings = runs.follow(clip, clip.box, Settings(particles=300), lambda _: None)
    assert sightings[-1].centre == pytest.approx(whole.truth[39], abs=6)
    assert (
        runs.as_csv(clip, sightings, [False] * len(sightings))
        .split()[1]
        .startswith(f"{clip.start},")
    )


def test_pixels_that_are_not_square(frames):
    squeezed = video(frames[:, :, ::2], sample_aspect_ratio=Fraction(2))
    assert difference(read_video(squeezed), frames) < 5
