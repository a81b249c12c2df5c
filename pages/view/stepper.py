"""Let a visitor step through a list of chapters or topics."""

from pages.view.blocks import Box, Button
from pages.view.choices import Control


def head(control: Control[str]) -> Box:
    """Return the list, between buttons for the previous and the next option."""
    earlier, later = ({control.name: value} if value else {} for value in _around(control))
    return Box([Button("Previous", earlier), control, Button("Next", later)], "stepper", "bottom")


def foot(control: Control[str]) -> Box:
    """Return the buttons again, with their titles."""
    buttons = [
        Button(f"{word}: {control.options[value]}", {control.name: value}, word == "Next")
        for word, value in zip(("Previous", "Next"), _around(control), strict=True)
        if value
    ]
    return Box(buttons, "neighbours", "top")


def _around(control: Control[str]) -> tuple[str, str]:
    padded = ["", *control.options, ""]
    return padded[padded.index(control.value) - 1], padded[padded.index(control.value) + 1]
