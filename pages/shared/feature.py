"""What a feature's folder hands to the app."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from starlette.routing import BaseRoute

from pages.shared.blocks import View
from pages.shared.choices import Choices
from pca_core import Dataset


@dataclass(frozen=True)
class Feature:
    path: str  # in the link, and with underscores, the folder's name
    title: str
    screen: Callable[[Dataset, Choices], View]
    warm_up: Callable[[], object] = lambda: None  # computes what the page opens on, for a class
    routes: Callable[[], Sequence[BaseRoute]] = list  # of its own, beside `server/routes.py`
    default_set: Callable[[Choices], str | None] = lambda _: None  # if it is not the usual one
    head_scripts: Sequence[str] = ()  # that must run before Streamlit's, on every page of the app
    uses_set: bool = True  # otherwise the page has no set picker
    static_screen: Callable[[Dataset, Choices], View] | None = None  # if it must differ there
