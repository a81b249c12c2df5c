"""Build the two pieces that every experiment has: a row of controls, and a finding."""

from pages.view.blocks import Block, Box, View, info, reset_button
from pages.view.choices import Choices
from pages.view.text import plain
from pca_core import InputError


def controls(choices: Choices, *blocks: Block) -> Box:
    """Return a row of controls that ends in a button to reset the view."""
    return Box([*blocks, reset_button(choices)], "controls", "center", "medium")


def explaining(view: View) -> View:
    """Yield the view as far as it gets with these images, and then the reason why it stops."""
    try:
        yield from view
    except InputError as error:
        yield info(plain(str(error)))


def finding(text: str) -> Box:
    return Box([text], f"finding-{hash(text):x}")
