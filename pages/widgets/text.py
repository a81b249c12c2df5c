"""Keeps text that we did not write from being read as markup."""

import html
import re


def plain(text: str) -> str:
    """For anything that Streamlit renders as Markdown: captions, labels, alerts."""
    return re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", text)


def chart_text(text: str) -> str:
    """For Plotly, which renders some HTML and fills in %{...} templates."""
    return html.escape(text, quote=False).replace("%{", "%&#123;").replace("$", "&#36;")
