"""No part's styles can reach another part, because each rule names a class of its own."""

import re

import pytest

from pca_core.runtime.paths import PAGES

# Their classes are for every part to use, and mean the same everywhere.
FOR_ALL = [PAGES / "browser/styles" / name for name in ("common.css", "widgets.css", "plane.css")]
SHEETS = [
    sheet
    for sheet in sorted(PAGES.rglob("*.css"))
    if sheet not in FOR_ALL and sheet.relative_to(PAGES).parts[0] not in ("site", "shell", "view")
]
SOURCES = [
    *PAGES.rglob("*.js"),
    *(file for file in PAGES.rglob("*.py") if file.parent.name != "view"),
]
CLASS = re.compile(r"\bef-[a-z-]*[a-z]")


def folder_of(file):
    return file.relative_to(PAGES).parts[0]


def selectors(sheet):
    text = re.sub(r"/\*.*?\*/", "", sheet.read_text("utf-8"), flags=re.DOTALL)
    for head in re.findall(r"([^{};]+)\{", text):
        if not head.strip().startswith("@"):
            for selector in re.split(r",(?![^()]*\))", head):
                yield " ".join(selector.split())


def classes_made_by(file):
    """Return the classes that a script names outside selectors, and that of its part's root."""
    named = set(re.findall(rf"(?<!\.){CLASS.pattern}", file.read_text("utf-8")))
    is_part = "@type {Part" in file.read_text("utf-8")
    return named | ({f"ef-{file.stem}"} if is_part else set())


MADE = {file: classes_made_by(file) for file in SOURCES}
COMMON = {name for sheet in FOR_ALL for each in selectors(sheet) for name in CLASS.findall(each)}


@pytest.mark.parametrize("sheet", SHEETS, ids=lambda sheet: str(sheet.relative_to(PAGES)))
def test_each_rule_names_a_class_that_no_other_folder_makes(sheet):
    # A feature's sheet is only on its own page, where the shared parts are too.
    folder = folder_of(sheet)
    others = [
        file
        for file in SOURCES
        if folder_of(file) != folder and "browser" in (folder, folder_of(file))
    ]
    foreign = COMMON.union(*(MADE[file] for file in others))
    reaching = [
        selector
        for selector in selectors(sheet)
        if (names := set(CLASS.findall(selector))) and names <= foreign and "st-key" not in selector
    ]
    assert not reaching
