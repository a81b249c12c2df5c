"""The GIF of a face being rebuilt, from a crop that the visitor sends for it. Neither is kept."""

import json

from starlette.routing import Route

from pages.server.posts import post_route
from pages.server.routes import set_on_offer
from pages.view.crops import NOT_A_CROP, Crop
from pca_core import InputError, exports
from pca_core.faces.alignment import frame_of
from pca_core.images.by_channel import cut_channels
from pca_core.images.photos import Claim
from pca_core.runtime.fits import cached_model


def routes() -> list[Route]:
    return [post_route("sets/{token}/animation", _animation, "image/gif")]


def _animation(body: bytes, parameters: dict[str, str], claim: Claim) -> bytes:
    if not (basis := set_on_offer(parameters["token"])):
        raise InputError("The app no longer has this set. Reload the page.")
    try:
        message = json.loads(body)
    except ValueError as error:
        raise InputError(NOT_A_CROP) from error
    crop, frame = Crop.read(message, claim), frame_of(basis)
    channels = [crop.in_frame(frame)]
    if message.get("byChannel") and crop.pixels.ndim == 3 and not basis.is_colour:
        channels = cut_channels(crop.pixels, crop.placement, frame)
    return exports.animation_gif(cached_model(basis), *channels)
