"""What experiments have in common: a row of controls, and a finding."""

from pages.shared.blocks import Block, Box, reset_button
from pages.shared.choices import Control


def controls(*blocks: Block, hidden: tuple[str, ...] = ()) -> Box:
    """A row that ends in a button to reset its controls, and the `hidden` choices too."""
    names = [block.name for block in blocks if isinstance(block, Control)]
    return Box([*blocks, reset_button(*names, *hidden)], "controls", "center", "medium")


def finding(text: str) -> Box:
    return Box([text], f"finding-{hash(text):x}")
