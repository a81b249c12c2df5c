"""Turn Markdown and formulas into HTML and MathML. Markup within the text stays text."""

import re
from functools import cache
from html import escape
from typing import Any

from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

COLOURED = re.compile(r":(primary|red)\[(.*?)\]")  # as Streamlit writes it
SPACING = re.compile(r"\\def\\arraystretch\{.*?\}")


def formula(latex: str, options: dict[str, Any]) -> str:
    return convert(SPACING.sub("", latex), display="block" if options["display_mode"] else "inline")


def coloured_code(code: str, language: str, _attributes: str = "") -> str:
    """Return code as HTML. Python gets the classes that `style.css` gives colours to."""
    if language != "python":
        return escape(code)
    return highlight(code, PythonLexer(), HtmlFormatter(nowrap=True, classprefix="py-"))


_markdown = MarkdownIt("commonmark", {"html": False, "highlight": coloured_code}).enable("table")
_markdown.use(dollarmath_plugin, renderer=formula, allow_labels=False)


@cache
def prose(text: str, inline: bool = False) -> str:
    rendered = (_markdown.renderInline if inline else _markdown.render)(text)
    return COLOURED.sub(r'<span class="\1">\2</span>', rendered)
