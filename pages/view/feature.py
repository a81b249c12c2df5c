"""A `Feature` describes one feature to the app and the site, which name none themselves."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Literal

from pages.view.blocks import View
from pages.view.choices import Choices
from pca_core import Dataset

EVERY_SECTION = "*"


@dataclass(frozen=True, kw_only=True)
class SitePlan:
    """A plan says which states of a page the static site computes beforehand.

    A state is the page as it looks under one setting of its choices. States fall into sections,
    such as tabs or chapters. Every section is there, but perhaps not all of its states.
    """

    sections: tuple[str, ...] = ()  # the choices that make the sections
    most_states: int | None = None  # in a section, those nearest to its defaults first
    more_states: Mapping[str, int] = field(default_factory=dict)  # for some sections
    by_link: tuple[str, ...] = ()  # choices that have no control, and still need their states
    left_out: tuple[str, ...] = ()  # choices, or "choice=value", that need the app
    first_set_only: tuple[str, ...] = ()  # sections that are too slow or large for every set
    other_sets_open: Mapping[str, str] = field(default_factory=dict)  # with these choices, then
    files: tuple[str, ...] = ()  # kinds of the set's files that it needs, beyond the usual ones
    most_files: Mapping[str, int] = field(default_factory=dict)  # of a kind, if not all
    opens_aligned: Literal["always", "with a photo", "never"] = "never"  # on the set for photos


@dataclass(frozen=True)
class Feature:
    path: str  # in the link, and with underscores, the folder's name
    title: str
    screen: Callable[[Dataset, Choices], View]
    _: KW_ONLY
    site: SitePlan | None = None  # without one, the page is in the app only
    uses_set: bool = True  # otherwise the page has no set picker
    default_set: Callable[[Choices], str | None] = lambda _: None  # if it is not the usual one
    steps: str | None = None  # a choice of which each value gets its place in the history
    can_be_bare: bool = (
        False  # whether its screen heeds `Choices.is_bare`, so that it can be framed
    )
    uploads: Mapping[str, str] = field(default_factory=dict)  # in the store, and in words
    head_scripts: Sequence[str] = ()  # that must run before Streamlit's, on every page of the app
    warm_up: Callable[[], object] = lambda: None  # computes what the page opens on, for a class
    is_slow_to_open: bool = False  # then `warm_up` also starts when a browser asks for the page

    @property
    def folder(self) -> str:
        return self.path.replace("-", "_")
