"""Pack a clip and its tracks for `js/clip.js`."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from pages.browser.encoding import jpeg_of, text_of
from pages.server.browser_code import VERSION
from pages.server.payloads import Payload
from pca_core.arrays import Array, to_pixels
from pca_core.runtime.disk_cache import cached_on_disk
from pca_core.tracking import runs
from pca_core.tracking.basis import Basis
from pca_core.tracking.checks import Rectangle
from pca_core.tracking.clip import Clip
from pca_core.tracking.tracker import SIDE, Settings, Sighting

SHOWN_AXES = 5
AXIS_LIMIT = 0.1  # the end of their colour scale: about three times their root mean square


@dataclass(frozen=True)
class Tracks:
    payload: Payload
    csv: str
    lost: tuple[list[bool], list[bool]]  # for the tracker that learns, and for the template


def frames(clip: Clip, private: bool) -> Payload:
    _, h, w = clip.frames.shape
    times = clip.seconds.round(3).tolist()
    jpegs = [text_of(jpeg_of(frame, quality=70)) for frame in clip.frames]
    return Payload.of({"height": h, "width": w, "seconds": times, "jpegs": jpegs}, private)


def tracks(
    clip: Clip,
    box: Rectangle,
    settings: Settings,
    private: bool,
    report: Callable[[int, int], object],
) -> Tracks:
    count = len(clip.frames)
    learner = runs.follow(clip, box, settings, lambda done: report(done, 2 * count))
    fixed = replace(settings, learn=False)
    template = runs.follow(clip, box, fixed, lambda done: report(count + done, 2 * count))
    lost = runs.losses(clip, box, learner), runs.losses(clip, box, template)

    # A basis serves several frames, and is sent once, under the first of them.
    bases = {
        frame: _basis(seen.basis)
        for frame, seen in enumerate(learner)
        if not frame or not np.array_equal(seen.basis.mean, learner[frame - 1].basis.mean)
    }
    content = {
        "start": clip.start,
        "side": SIDE,
        "axisLimit": AXIS_LIMIT,
        "trackers": [_tracker(*pair) for pair in zip((learner, template), lost, strict=True)],
        "patches": text_of(np.array([[seen.patch, seen.rebuilt] for seen in learner])),
        "bases": bases,
    }
    return Tracks(Payload.of(content, private), runs.as_csv(clip, learner, lost[0]), lost)


def on_disk(follow: Callable[[], Tracks]) -> Tracks:
    """Store the tracks that the page opens on, because they are the same at every start."""

    def make() -> dict[str, Array]:
        made = follow()
        return {
            "content": np.frombuffer(made.payload.content, np.uint8),
            "token": np.array(made.payload.token),
            "csv": np.array(made.csv),
            "lost": np.array(made.lost),
        }

    stored = cached_on_disk("tracks", VERSION, make)
    payload = Payload(stored["content"].tobytes(), private=False, token=str(stored["token"]))
    learner, template = stored["lost"].tolist()
    return Tracks(payload, str(stored["csv"]), (learner, template))


def _tracker(sightings: list[Sighting], lost: list[bool]) -> dict[str, object]:
    return {
        "boxes": np.round([[*s.centre, *s.size, s.angle] for s in sightings], 1).tolist(),
        "errors": [round(seen.error, 1) for seen in sightings],
        "clouds": [np.rint(seen.cloud).astype(int).ravel().tolist() for seen in sightings],
        "lost": lost,
    }


def _basis(basis: Basis) -> list[str]:
    axes: Array = 128 + 127 * basis.axes[:SHOWN_AXES] / AXIS_LIMIT
    return [text_of(to_pixels(row)) for row in (basis.mean, *axes)]
