"""Pictures that the browser redraws by itself, while the slider is still held."""

from pages.widgets.live.components import DEFAULT_K, chosen_view, connect, follow, lab, run, show
from pages.widgets.live.guest import connect_guest
from pages.widgets.live.server import routes

__all__ = [
    "DEFAULT_K",
    "chosen_view",
    "connect",
    "connect_guest",
    "follow",
    "lab",
    "routes",
    "run",
    "show",
]
