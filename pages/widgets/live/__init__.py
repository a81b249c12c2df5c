"""Pictures that the browser redraws by itself, while the slider is still held."""

from pages.widgets.live.components import DEFAULT_K, chosen_face, connect, follow, run, show
from pages.widgets.live.server import routes, warm_up

__all__ = ["DEFAULT_K", "chosen_face", "connect", "follow", "routes", "run", "show", "warm_up"]
