"""Keep a page that shows the class up to date."""

from pages.browser.parts import Parts
from pages.server import browser_code
from pca_core.collection.register import Register

PATIENCE_MS = 15_000


def updates(register: Register, is_urgent: bool = False) -> Parts:
    """Call it before reading the class, so that no change falls between the two."""
    options = {
        "address": f"{browser_code.PREFIX}/class",
        "seen": [register.changes, register.removals],
        "isUrgent": is_urgent,
        "patience": 0 if is_urgent else PATIENCE_MS,
    }
    return Parts(
        "class-updates",
        ["class-updates"],
        options=options,
        layout=None,
        handlers={"changed": lambda _: None},
    )
