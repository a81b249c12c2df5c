"""Keep text that we did not write from being read as markup."""

import re
from collections.abc import Sequence

# Links and emoji are found after the escapes are gone. An invisible joiner breaks them up.
JOINTS = re.compile(r"(?<=www)(?=\.)|(?<=[:@])(?=\S)", re.IGNORECASE)


def plain(text: str, links: Sequence[str] = ()) -> str:
    """Escape text so that Markdown shows it as it is. Only our own `links` stay links."""
    escaped = re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", JOINTS.sub("\u2060", text))
    for link in links:
        escaped = escaped.replace(plain(link), f"<{link}>")
    return escaped
