"""Lay out the page Track."""

from functools import partial
from typing import Any

import streamlit as st

from pages.server import budget, session_store
from pages.shell import drawing, uploads, url_state
from pages.shell.progress import progress_bar
from pages.track import footage, track_view
from pages.track.footage import Footage, Target
from pages.view import panels
from pages.view.blocks import Box, Download, View, caption, lead
from pages.view.choices import Choices
from pages.view.feature import EVERY_SECTION, Feature, SitePlan
from pca_core import Dataset
from pca_core.runtime import worker
from pca_core.tracking import video
from pca_core.tracking.tracker import Settings

UPLOAD = "video-upload"
LEAD = (
    "Hundreds of guesses, called **particles**, each cut out a patch. The one nearest to face "
    "space wins."
)


def screen(dataset: Dataset, choices: Choices) -> View:
    yield choices.connection(dataset)
    yield lead(LEAD)
    choices.credit = ""
    if not choices.static:
        yield _video_bar
    shown = footage.simulated() if choices.static else _current()
    choices.begin_view()
    target = shown.target(choices)
    settings, controls = track_view.settings(choices)

    tracks = None
    if not choices.static and st.session_state.get("drawing-box"):
        yield Box(track_view.box_view(shown, target, _take_box))
    else:
        if not choices.static:
            yield Box([partial(_follow, shown, target, settings)])
        tracks = shown.tracks(target, settings)
        yield Box(track_view.track_view(shown, target, tracks, choices))
    yield panels.controls(choices, *controls)
    if not choices.static:
        table = partial(str, tracks.csv) if tracks else None
        yield Download("Save the track as CSV", "track.csv", table)
    yield track_view.source(shown)
    if not choices.static:
        yield caption(track_view.ABOUT_UPLOADS)


def _video_bar() -> None:
    # The buttons come first, so that the answer to an upload appears right under them.
    bar = st.container(key="photo-bar", horizontal=True, vertical_alignment="center")
    with st.container():
        _receive()
    shown = _current()
    st.session_state.setdefault("drawing-box", not shown.clip.box and not shown.own_choices)
    with bar:
        uploads.button(UPLOAD, "Your video", video.MAX_BYTES)
        st.button("Forget my video", on_click=_forget, disabled=not shown.private)
        st.toggle("Draw the box", key="drawing-box")


def _follow(shown: Footage, target: Target, settings: Settings) -> None:
    """Track with a progress bar, and show the clip if it is new.

    The footage remembers the result.
    """
    is_seen = st.session_state.get("seen-clip") == shown.frames.token
    preview = st.empty()

    def report_and_preview(done: int, total: int) -> None:
        nonlocal is_seen
        if not is_seen:
            drawing.show([track_view.preview(shown)], preview.container())
            is_seen = True
        report(done, total)

    with progress_bar("Tracking twice: {} of {} frames") as report:
        shown.tracks(target, settings, report_and_preview)
    preview.empty()
    st.session_state["seen-clip"] = shown.frames.token
    if shown.private:
        budget.admit("video", shown)  # again, now that it holds its tracks too


def _current() -> Footage:
    return session_store.things().get("video") or footage.simulated()


def _receive() -> None:
    uploads.receive(UPLOAD, _store_video)
    uploads.show_refusals(UPLOAD)
    if (clip := _current().clip).broken_off:
        end = clip.seconds[-1]
        st.warning(f"Your video breaks off at {end:.1f} s. The file may be cut off or damaged.")


def _store_video(content: bytes) -> None:
    with st.spinner("Reading the video…", show_time=True):
        clip = worker.run(video.read_video, content)
    budget.admit("video", Footage.of(clip, private=True))
    st.session_state["drawing-box"] = clip.box is None


def _forget() -> None:
    session_store.forget("video")
    st.session_state["drawing-box"] = False


def _take_box(message: dict[str, Any] | None) -> None:
    """Take the box that the visitor has drawn in `js/box.js`."""
    if message:
        with uploads.refusable(UPLOAD):
            _current().draw(message["box"], message["start"], url_state.choices())
            st.session_state["drawing-box"] = False


def _warm_up() -> None:
    footage.simulated().tracks(footage.simulated().target(Choices()), Settings())


TRACK = Feature(
    "track",
    "Track",
    screen,
    site=SitePlan(most_states=1, first_set_only=(EVERY_SECTION,), files=("face.json",)),
    uploads={"video": "video"},
    warm_up=_warm_up,
)
