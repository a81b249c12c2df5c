"""What was understood of a visitor's files, and how they would be prepared."""

import numpy as np

from pages.browser.naming import counted
from pages.view import inline
from pages.view.blocks import Box, Columns, FoldOut, Text, View, caption, html, warning
from pages.view.text import plain
from pca_core.arrays import Pixels
from pca_core.importing import preparation
from pca_core.importing.album import Album, Skipped
from pca_core.importing.face_check import LOOKED_AT
from pca_core.importing.groupings import Grouping
from pca_core.importing.people import people_in
from pca_core.importing.preparation import Recipe
from pca_core.importing.readings import Reading
from pca_core.importing.subjects import natural_order

MOST_LISTED = 200
LAYOUTS = {
    "A folder for each person": "class.zip\n  Ada/IMG_0412.HEIC\n  Ada/IMG_0413.HEIC\n  Bo/1.jpg",
    "Or names with numbers": "ada_1.jpg\nada_2.jpg\nbo (1).png\nbo (2).png",
    "Or a course’s file": "ORL_32x32.mat\nfaces.npz\nmnist_train.csv\nits layout is worked out",
}


def layouts() -> View:
    yield Columns(
        [[f"**{title}**", Text("code", tree)] for title, tree in LAYOUTS.items()], gap="small"
    )
    yield caption("Before you use other people’s photos, ask them.")


def understood(album: Album) -> View:
    subjects = album.labels.get("subject", np.array([]))
    people = sorted(
        zip(*np.unique(subjects.astype(str), return_counts=True), strict=True),
        key=lambda person: natural_order(person[0]),
    )
    who = f" of {counted(len(people), 'subject')}" if people else ""
    yield (f"**{counted(len(album), 'image')}{who}.** {plain(album.understood)}")
    if people:
        names = [f"{name} ({count:,})" for name, count in people[:MOST_LISTED]]
        more = [f"and {len(people) - MOST_LISTED:,} more"] if len(people) > MOST_LISTED else []
        yield Box([Text("text", " · ".join(names + more))], "people")
    if album.remark:
        yield warning(album.remark)
    yield from skipped(album.skipped, "skipped")


def reading_card(reading: Reading) -> View:
    (h, w), order = reading.layout.shape, reading.layout.order
    cells = [inline.picture(image, f"An image read at {h} × {w}") for image in reading.preview(3)]
    yield html(inline.row(cells, "reading"))
    runs = "by rows" if order == "C" else "by columns"
    yield caption(f"{plain(reading.name)}: **{reading.count:,} of {h} × {w}**, {runs}")


def grouping_title(grouping: Grouping) -> str:
    return f"{grouping.title}: {people_in(grouping)}" if grouping.count else grouping.title


def skipped(files: Skipped, what: str) -> View:
    if files:
        reasons = Text("text", "\n".join(f"{name}: {reason}" for name, reason in files))
        yield FoldOut(f"{counted(len(files), 'file')} {what}", [reasons], open=len(files) <= 3)


def preview(album: Album, recipe: Recipe) -> View:
    chosen = album.spread(LOOKED_AT)
    prepared = [preparation.prepare_one(album, index, recipe) for index in chosen]
    rows: dict[str, list[Pixels | None]] = {
        "Before": [album.photo(index) for index in chosen],
        "After": prepared,
    }
    if recipe.mirror:
        rows["Mirrored"] = [None if image is None else image[:, ::-1] for image in prepared]
    for title, images in rows.items():
        cells = [
            inline.gap("No face found")
            if image is None
            else inline.picture(image, f"{title}: {album.name(index)}")
            for index, image in zip(chosen, images, strict=True)
        ]
        yield html(inline.row([f"<b>{title}</b>", *cells], "preview"))
    if cuts := preparation.remark_on_cuts(album, recipe):
        yield warning(f"{cuts} “Find and align faces” crops each to its face instead.")
