"""Two trackers on one clip, or one of its frames with a box to draw."""

from collections.abc import Callable
from typing import Any

from pages.browser.parts import Parts
from pages.track.footage import Footage, Target
from pages.track.payloads import Tracks
from pages.view.blocks import Box, View, caption, info
from pages.view.choices import Choices, Control
from pages.view.panels import finding
from pca_core.tracking import video
from pca_core.tracking.tracker import Settings

PARTS = ["track/screens", "track/tracker-state", "track/player"]
ABOUT_UPLOADS = (
    f"A video can be {video.FORMATS_IN_WORDS}, up to {video.MAX_BYTES // 2**20} MB. The first "
    f"{video.SECONDS} seconds are used, at up to {video.RATE} frames a second and "
    f"{video.LONGEST_SIDE} pixels. It stays in memory on the machine that runs this app, for "
    "you alone. The method is that of Black and Jepson (1996), and Ross, Lim, Lin and Yang "
    "(2008)."
)


def settings(choices: Choices) -> tuple[Settings, list[Control[float]]]:
    particles = choices.steps("Particles", "particles", (10, 30, 100, 300, 600, 1000), 600)
    axes = choices.steps("Components", "axes", (0, 1, 2, 4, 8, 16, 32), 16)
    forgetting = choices.steps(
        "Forgetting (1 forgets nothing)", "forgetting", (0.2, 0.5, 0.8, 0.95, 1), 0.95
    )
    chosen = Settings(int(particles.value), int(axes.value), forgetting.value)
    return chosen, [particles, axes, forgetting]


def box_view(shown: Footage, target: Target, on_box: Callable[[Any], None]) -> View:
    if shown.clip.box is None:
        yield info("No face was found in your video. Draw a box round anything to follow.")
    options = {"frames": shown.frames.offer(), "box": target[0], "start": target[1]}
    yield Parts("box", ["track/box"], options=options, layout="box", handlers={"box": on_box})


def preview(shown: Footage) -> Parts:
    options = {"frames": shown.frames.offer(), "simulated": not shown.private}
    return Parts("preview", ["track/preview"], options=options, layout="track")


def track_view(shown: Footage, target: Target, tracks: Tracks, choices: Choices) -> View:
    clip = shown.clip
    start = target[1]
    options = {
        "frames": shown.frames.offer(),
        "tracks": tracks.payload.offer(),
        "simulated": not shown.private,
        "frame": 0 if shown.private else choices.linked_number("frame", len(clip.frames) - 1, 0),
    }
    yield Parts("track", PARTS, options=options, layout="track")
    learner, template = (
        f"**loses it** at {clip.seconds[start + lost.index(True)]:.1f} s"
        if any(lost)
        else "**holds on**"
        for lost in tracks.lost
    )
    doubt = " That is each tracker’s own guess, and a slow drift escapes it."
    late = f"They start at {clip.seconds[start]:.1f} s. " if start else ""
    outcome = f"{late}The tracker that learns {learner}. The first template {template}."
    yield finding(outcome + (doubt if shown.private or target != (clip.box, 0) else ""))


def source(shown: Footage) -> Box:
    count, h, w = shown.clip.frames.shape
    start = f"Only the first {video.SECONDS} seconds are used. " if shown.clip.cut else ""
    text = (
        f"{start}Your video is reduced to {count} grey frames of {w} × {h} pixels."
        if shown.private
        else "This clip is simulated, from one person’s photos in AT&T’s ORL faces."
    )
    return Box([caption(text)], "credit-clip")
