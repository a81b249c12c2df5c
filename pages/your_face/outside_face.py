"""Shows the browser a face from outside the set. Nothing here is shared or has an address."""

from dataclasses import astuple

from pages.browser import payloads
from pages.browser.host import run
from pages.server import routes
from pages.shared.visitor_photo import Photo
from pca_core import Dataset, measures
from pca_core.arrays import Pixels
from pca_core.images.placement import OVAL, Frame
from pca_core.runtime.fits import cached_model

NEAREST = 8


def connect_guest(
    basis: Dataset, photo: Photo, image: Pixels, frame: Frame | None, k: int, default_k: int
) -> None:
    """As `connect`, with `image` as the face. `frame` is None if the photo was not aligned."""
    h, w = photo.pixels.shape
    # Apart from the face, so that moving the guide does not send the photo again.
    faces = [astuple(face) for face in photo.faces]
    run(
        "your_face/photo-file",
        token=photo.token,
        jpeg=photo.preview,
        width=w,
        height=h,
        faces=faces,
    )
    guest = {
        **_measured(basis, photo, image),
        "name": "moved, zoomed and turned" if frame else "the whole photo, resized",
        "title": "Aligned crop" if frame else "Not aligned",
        "token": photo.token,
        "placement": astuple(photo.placement) if frame else None,
        "oval": OVAL,
    }
    run("connection", set=routes.offer(basis), guest=guest, k=k, defaultK=default_k)


def _measured(basis: Dataset, photo: Photo, image: Pixels) -> dict[str, object]:
    """Kept with the photo, because it is most of a run's work."""
    key = basis.fingerprint, image.tobytes()
    if key not in photo.measured:
        nearest = measures.nearest(basis.images, image, NEAREST)
        photo.measured = {key: {**payloads.face(cached_model(basis), image), "nearest": nearest}}
    return photo.measured[key]
