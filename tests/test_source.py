"""Rules for the source and the docs that the linters cannot hold."""

import ast
import re
from collections import Counter
from urllib.parse import unquote

import pytest

from pages.menu import FEATURES
from pca_core.runtime.paths import APP_FOLDER, PAGES

MODULES = {
    file.relative_to(APP_FOLDER).as_posix(): ast.parse(file.read_text("utf-8"))
    for folder in ("pages", "pca_core", "scripts", "benchmarks")
    for file in (APP_FOLDER / folder).rglob("*.py")
}
DOCUMENTS = [*APP_FOLDER.glob("*.md"), *APP_FOLDER.glob("docs/*.md")]


def is_squeezed(node):
    match node:
        case ast.YieldFrom(ast.IfExp() | ast.Tuple()) | ast.Expr(ast.BoolOp() | ast.IfExp()):
            return True
        case ast.BinOp(ast.Constant(str()) | ast.JoinedStr(), ast.Mult()):
            return True
        case ast.BinOp(ast.List(), ast.Mult(), ast.Compare() | ast.BoolOp()):
            return True
        case ast.Assign([ast.Tuple()], ast.Tuple()):
            return node.col_offset == 0  # several constants on one line
    return False


def test_no_line_is_squeezed():
    found = [
        f"{name}:{node.lineno}"
        for name, module in MODULES.items()
        for node in ast.walk(module)
        if is_squeezed(node)
    ]
    assert not found


def test_no_two_classes_share_a_name():
    names = Counter(
        node.name
        for module in MODULES.values()
        for node in module.body
        if isinstance(node, ast.ClassDef)
    )
    assert [name for name, count in names.items() if count > 1] == []


@pytest.mark.parametrize("floor", ["site", "shell", "view", "browser", "server"])
def test_a_lower_floor_names_no_feature_even_in_a_string(floor):
    folders = "|".join({feature.folder for feature in FEATURES} | {"collect"})
    paths = "|".join(feature.path for feature in FEATURES if feature.path != "data")
    named = re.compile(rf"""["']({folders})/|["']({paths})["']""")
    for file in [*(PAGES / floor).rglob("*.py"), *(PAGES / floor).rglob("*.js")]:
        code = re.sub(r"(#|//) .*", "", file.read_text("utf-8"))
        assert not named.search(code), file


def test_no_style_asks_every_element_about_all_its_siblings():
    """A chart's markers are siblings, so the work would grow with the square of their number."""
    for file in PAGES.rglob("*.css"):
        assert not re.search(r"~\s*[*:]", file.read_text("utf-8")), file


def anchors(document):
    """As GitHub makes them."""
    headings = re.findall(r"^#+ (.+)", document.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("document", DOCUMENTS, ids=lambda document: document.name)
def test_every_link_in_the_docs_leads_somewhere(document):
    for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", document.read_text("utf-8")):
        path, _, anchor = unquote(link).partition("#")
        target = document.parent / path if path else document
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_a_checkout_has_the_same_line_ends_on_every_system():
    assert "* text=auto eol=lf" in (APP_FOLDER / ".gitattributes").read_text("utf-8").splitlines()
