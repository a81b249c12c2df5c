"""Markdown and formulas as HTML and MathML. Markup within the text stays text."""

import re
from functools import cache
from typing import Any

from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

COLOURED = re.compile(r":(primary|red)\[(.*?)\]")  # as Streamlit writes it
SPACING = re.compile(r"\\def\\arraystretch\{.*?\}")


def formula(latex: str, options: dict[str, Any]) -> str:
    return convert(SPACING.sub("", latex), display="block" if options["display_mode"] else "inline")


_markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
_markdown.use(dollarmath_plugin, renderer=formula, allow_labels=False)


@cache
def prose(text: str, inline: bool = False) -> str:
    rendered = (_markdown.renderInline if inline else _markdown.render)(text)
    return COLOURED.sub(r'<span class="\1">\2</span>', rendered)
