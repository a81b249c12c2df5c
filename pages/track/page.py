"""Can it follow a face through a video?"""

import streamlit as st

from pages.browser import host
from pages.shared import panels, set_picker, url_state
from pages.shared.text import plain
from pages.track import footage
from pca_core.tracking import video
from pca_core.tracking.tracker import Settings

PARTS = ["track/screens", "track/tracker-state", "track/player"]

url_state.connect(set_picker.current())
st.container(key="lead").markdown(
    "Hundreds of guesses, called **particles**, each cut out a patch. The one nearest to face "
    "space wins."
)

with st.container():
    shown = footage.current()
    if refusal := st.session_state.pop("video-refusal", None):
        st.warning(plain(refusal))
    if shown.clip.broken_off:
        end = shown.clip.seconds[-1]
        st.warning(f"Your video breaks off at {end:.1f} s. The file may be cut off or damaged.")
clip, box = shown.clip, footage.box_of(shown)

with panels.controls("particles", "axes", "forgetting", "box"):
    settings = Settings(
        int(url_state.steps("Particles", "particles", (10, 30, 100, 300, 600, 1000), 600)),
        int(url_state.steps("Components", "axes", (0, 1, 2, 4, 8, 16, 32), 16)),
        url_state.steps(
            "Forgetting (1 forgets nothing)", "forgetting", (0.2, 0.5, 0.8, 0.95, 1), 0.95
        ),
    )
    drawing = st.toggle("Draw the box", key="drawing-box")

tracks = None
with st.container():
    if drawing:
        if clip.box is None:
            st.info("No face was found in the first frame. Draw a box round anything to follow.")
        first = {"frames": shown.frames.offer(), "box": box}
        host.show(None, "box", ["track/box"], first, on_box=footage.take_box)
    else:
        with st.container():
            tracks = footage.tracks(shown, box, settings)
        options = {
            "frames": shown.frames.offer(),
            "tracks": tracks.parcel.offer(),
            "simulated": not shown.private,
            "frame": url_state.recall_number("frame", len(clip.frames) - 1, 0),
        }
        host.show(None, "track", PARTS, options)
        outcomes = [
            f"**loses it** at {clip.seconds[lost.index(True)]:.1f} s"
            if any(lost)
            else "**holds on**"
            for lost in tracks.lost
        ]
        doubt = " That is each tracker’s own guess, and a slow drift escapes it."
        panels.finding(
            f"The tracker that learns {outcomes[0]}. The first template {outcomes[1]}."
            + (doubt if shown.private or box != clip.box else "")
        )

st.subheader("Try your own video", anchor=False)
with st.container(horizontal=True, vertical_alignment="center", key="photo-bar"):
    footage.ask()
    csv = tracks.csv if tracks else ""
    st.download_button(
        "Save the track as CSV", lambda: csv, "track.csv", "text/csv", disabled=not csv
    )
count, h, w = clip.frames.shape
start = f"Only the first {video.SECONDS} seconds are used. " if clip.cut else ""
st.caption(
    f"{start}Your video is reduced to {count} grey frames of {w} × {h} pixels."
    if shown.private
    else "This clip is simulated, from one person’s photos in AT&T’s ORL faces."
)
st.caption(
    f"A video can be {video.FORMATS_IN_WORDS}, up to {video.MAX_BYTES // 2**20} MB. The first "
    f"{video.SECONDS} seconds are used, at up to {video.RATE} frames a second and "
    f"{video.LONGEST_SIDE} pixels. It stays in memory on the machine that runs this app, for you "
    "alone. The method is that of Black and Jepson (1996), and Ross, Lim, Lin and Yang (2008)."
)
