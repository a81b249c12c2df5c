"""The clip on show, which is the simulated one or the visitor's own, and the box to follow."""

from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from pages.server import budget, session_store
from pages.server.routes import Parcel
from pages.shared import uploads, url_state
from pages.shared.progress import progress_bar
from pages.shared.text import plain
from pages.track import payloads
from pages.track.payloads import Tracks
from pca_core import InputError
from pca_core.runtime import worker
from pca_core.runtime.cache import shared
from pca_core.tracking import video
from pca_core.tracking.checks import Box, as_box
from pca_core.tracking.clip import Clip, simulated
from pca_core.tracking.tracker import Settings

UPLOAD = "video-upload"
LINKED_BOX = r"(\d{1,3}_){3}\d{1,3}"


@dataclass(eq=False)
class Footage:
    clip: Clip
    frames: Parcel
    drawn: Box | None = None
    latest: dict[tuple[Box, Settings], Tracks] = field(default_factory=dict)  # one at most

    @property
    def private(self) -> bool:
        return self.frames.private


def current() -> Footage:
    _receive()
    return session_store.things().get("video") or _simulated()


def box_of(footage: Footage) -> Box:
    """The drawn box, or else the face's, or else the middle of the frame."""
    _, h, w = footage.clip.frames.shape
    drawn = footage.drawn
    if not footage.private and (text := url_state.recall_text("box", LINKED_BOX)):
        try:
            drawn = as_box([float(number) for number in text.split("_")], (h, w))
            url_state.keep("box", text)
        except InputError as error:
            st.toast(plain(str(error)))
            url_state.remember("box", "")
    side = min(h, w) / 3
    return drawn or footage.clip.box or ((w - side) / 2, (h - side) / 2, side, side)


def take_box(message: dict[str, Any] | None) -> None:
    """From `live/parts/track/box.js`."""
    if not message:
        return
    own = session_store.things().get("video")
    try:
        box = as_box(message["box"], (own or _simulated()).clip.frames.shape[1:])
    except InputError as error:
        st.session_state["video-refusal"] = str(error)
        return
    if own:
        own.drawn = box
    else:
        url_state.remember("box", "_".join(f"{max(number, 0):.0f}" for number in box))
    st.session_state["drawing-box"] = False


def tracks(footage: Footage, box: Box, settings: Settings) -> Tracks:
    with progress_bar("Tracking twice: {} of {} frames") as report:
        if not footage.private:
            return _simulated_tracks(box, settings, report)
        if (box, settings) not in footage.latest:
            result = payloads.tracks(footage.clip, box, settings, True, report)
            footage.latest = {(box, settings): result}
        return footage.latest[box, settings]


def warm_up() -> None:
    _simulated_tracks(_simulated().clip.box, Settings(), lambda *_: None)


def ask() -> None:
    st.file_uploader(
        "Your video",
        key=uploads.key(UPLOAD),
        max_upload_size=video.MAX_BYTES // 2**20,
        label_visibility="collapsed",
        width=225,
    )
    st.button("Forget my video", on_click=forget, disabled="video" not in session_store.things())


def forget() -> None:
    session_store.things().pop("video", None)
    st.session_state["drawing-box"] = False


def _receive() -> None:
    name = "Your video"
    try:
        for file in uploads.contents(UPLOAD):
            name = file.name
            with st.spinner("Reading the video…", show_time=True):
                clip = worker.run(video.read_video, file.content)
            budget.keep("video", Footage(clip, payloads.frames(clip, private=True)))
            st.session_state["drawing-box"] = clip.box is None
    except InputError as error:
        st.session_state["video-refusal"] = f"{name}: {error}"
    uploads.discard(UPLOAD)


@shared.remember
def _simulated() -> Footage:
    return Footage(simulated(), payloads.frames(simulated(), private=False))


_simulated_tracks = shared.remember_by(
    lambda box, settings, _: (box, settings),
    lambda box, settings, report: payloads.tracks(simulated(), box, settings, False, report),
)
