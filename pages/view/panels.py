"""What experiments have in common: a row of controls, and a finding."""

from pages.view.blocks import Block, Box, View, info, reset_button
from pages.view.choices import Control
from pages.view.text import plain
from pca_core import InputError


def controls(*blocks: Block, hidden: tuple[str, ...] = ()) -> Box:
    """A row that ends in a button to reset its controls, and the `hidden` choices too."""
    names = [block.name for block in blocks if isinstance(block, Control)]
    return Box([*blocks, reset_button(*names, *hidden)], "controls", "center", "medium")


def explaining(view: View) -> View:
    """The view as far as it gets with these images, and then why it gets no further."""
    try:
        yield from view
    except InputError as error:
        yield info(plain(str(error)))


def finding(text: str) -> Box:
    return Box([text], f"finding-{hash(text):x}")
