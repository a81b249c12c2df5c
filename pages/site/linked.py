"""Choices for a view that is computed before anybody has opened a link to it."""

from dataclasses import dataclass, field
from typing import Any

from pages.shared.choices import Choices


class LinkedNumber(int):
    """A default, which the browser replaces by the link's value if that keeps the `rule`."""

    rule: dict[str, object]


class LinkedText(str):
    rule: dict[str, object]


@dataclass
class Recorded(Choices):
    static: bool = True
    kept: dict[str, tuple[str, str]] = field(default_factory=dict)  # value and default

    def keep(self, name: str, value: object, default: object = None) -> None:
        super().keep(name, value, default)
        self.kept[name] = str(value), str(default)

    def recall_number(self, name: str, highest: int, default: int, lowest: int = 0) -> int:
        number = LinkedNumber(super().recall_number(name, highest, default, lowest))
        number.rule = {"$link": name, "range": [lowest, highest], "usual": int(number)}
        return number

    def recall_text(self, name: str, pattern: str, default: str = "") -> str:
        text = LinkedText(super().recall_text(name, pattern, default))
        text.rule = {"$link": name, "pattern": pattern, "usual": default}
        return text


def with_rules(value: Any) -> Any:
    """A part's options, with the rule in place of each value that comes from the link."""
    if isinstance(value, LinkedNumber | LinkedText):
        return value.rule
    return {k: with_rules(v) for k, v in value.items()} if isinstance(value, dict) else value
