"""Show two trackers on one clip, or one frame of the clip on which to draw a box."""

from collections.abc import Callable
from typing import Any

from pages.browser.parts import Parts
from pages.track.footage import Footage, Target
from pages.track.payloads import Tracks
from pages.view.blocks import Box, View, caption, info
from pages.view.choices import Choices, Control
from pages.view.panels import finding
from pca_core.arrays import Floats
from pca_core.tracking import video
from pca_core.tracking.tracker import Settings

PARTS = ["track/screens", "track/tracker-state", "track/player"]
HOW_IT_IS_JUDGED = (
    "If the box began on a face, a face detector checks this. Otherwise it is each tracker’s own "
    "guess."
)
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
        yield info("No face was found in your video. Draw a box around anything to follow.")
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
    learner, template = (_outcome(lost, clip.seconds[start:]) for lost in tracks.lost)
    late = f"They start at {clip.seconds[start]:.1f} s. " if start else ""
    outcome = f"{late}The tracker that learns {learner}. The first template {template}."
    is_known = not shown.private and target == (clip.box, 0)
    yield finding(outcome if is_known else f"{outcome} {HOW_IT_IS_JUDGED}")


def _outcome(lost: list[bool], seconds: Floats) -> str:
    if not any(lost):
        return "**holds on**"
    first = lost.index(True)
    loss = f"**loses it** at {seconds[first]:.1f} s"
    if lost[-1]:
        return loss
    again = len(lost) - lost[::-1].index(True)
    return f"{loss}, and has it again from {seconds[again]:.1f} s"


def source(shown: Footage) -> Box:
    count, h, w = shown.clip.frames.shape
    start = f"Only the first {video.SECONDS} seconds are used. " if shown.clip.cut else ""
    text = (
        f"{start}Your video is reduced to {count} grey frames of {w} × {h} pixels."
        if shown.private
        else "This clip is simulated, from one person’s photos in AT&T’s ORL faces."
    )
    return Box([caption(text)], "credit-clip")
