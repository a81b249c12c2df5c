"""What does my face look like in this basis?"""

import streamlit as st

from pages.browser import host
from pages.shared import set_picker, url_state, visitor_photo
from pages.your_face import detail_view, outside_face
from pca_core.faces.alignment import find_frame, unaligned
from pca_core.faces.sample import without_sample
from pca_core.images import photos
from pca_core.images.placement import crop
from pca_core.runtime.fits import cached_model

DEFAULT_K = 200
VIEWS = {
    "error": "Error",
    "scatter": "Scatter",
    "weights": "Weights",
    "nearest": "Nearest in pixels",
    "save": "Download",
}

dataset = set_picker.current()
frame = find_frame(dataset)
if frame is None:
    set_picker.offer_faces(dataset)

st.container(key="lead").markdown(
    "Give it a photo, and see **your face** rebuilt from other people’s."
)
with st.container(horizontal=True, vertical_alignment="center", key="photo-bar"):
    visitor_photo.ask()
    aligning = url_state.toggle("Align the face", "align", default=True)

with st.container():
    visitor_photo.show_camera_and_refusal()
    if own := visitor_photo.current():
        photo, basis, name = own, dataset, "Your face"
        st.caption("Your photo stays in memory on the machine that runs this app, for you alone.")
    else:
        photo, basis, name = visitor_photo.stand_in(), without_sample(dataset), "The sample"
        outside = "" if dataset.private else "No photo of this person is in the basis. "
        st.caption(
            f"A sample from AT&T’s ORL faces, in a simulated snapshot. {outside}"
            "Yours will stay in memory on the machine that runs this app, for you alone."
        )
    if aligning and not photo.faces:
        st.warning(
            "No face was found. Drag the photo under the guide by hand, or try one that looks at "
            "the camera. A cat or a cup will be turned into a face too."
        )

image = crop(photo.pixels, photo.placement, frame) if aligning else unaligned(photo.pixels, frame)
k = url_state.recall_number("k", cached_model(basis).rank, default=DEFAULT_K)
outside_face.connect_guest(basis, photo, image, frame if aligning else None, k, DEFAULT_K)
host.show(
    basis,
    "guest",
    ["your_face/photo", "pictures", "slider", "readouts"],
    on_placement=visitor_photo.place,
)

view, tab = url_state.tabs("detail", VIEWS)
with tab:
    if view == "error":
        detail_view.error(basis, image, name)
    elif view == "scatter":
        detail_view.scatter(basis, image, name)
    elif view == "save":
        detail_view.downloads(basis, image)
    else:
        host.show(basis, view, ["weights" if view == "weights" else "your_face/nearest"])

privacy, limits = st.container(key="notes").columns(2, gap="large")
privacy.markdown(
    "**Your photo.** It is never written to disk or shown to anyone else. *Forget my photo* "
    "removes it at once; otherwise it goes a few minutes after you close the page. "
    f"It can be {photos.FORMATS_IN_WORDS}, up to {photos.MAX_BYTES // 2**20} MB and "
    f"{photos.MAX_PIXELS // 10**6} megapixels."
)
limits.markdown(
    "**If it does not look like you.** The bundled faces are 40 people photographed in Cambridge "
    "in the early 1990s, mostly light-skinned men, so they rebuild some faces worse than others. "
    "That is a limit of the data, and no property of yours."
)
