"""Show what was understood of a visitor's files, and how they would be prepared."""

from pages.browser.naming import counted
from pages.view import inline
from pages.view.blocks import Columns, FoldOut, Text, View, caption, html, warning
from pages.view.text import plain
from pca_core.arrays import Pixels
from pca_core.importing.apply.dataset import prepare_one
from pca_core.importing.apply.recipe import Recipe, remark_on_cuts
from pca_core.importing.propose.are_faces import LOOKED_AT
from pca_core.importing.propose.which_arrays import Reading
from pca_core.importing.propose.which_pictures import Pictures
from pca_core.importing.read.album import Album
from pca_core.importing.read.skipped import Skipped

MOST_LISTED = 200  # files that were skipped
LAYOUTS = {
    "A folder for each person": "class.zip\n  Ada/IMG_0412.HEIC\n  Ada/IMG_0413.HEIC\n  Bo/1.jpg",
    "Or names with numbers": "ada_1.jpg\nada_2.jpg\nbo (1).png\nbo (2).png",
    "Or a course’s file": "ORL_32x32.mat\nfaces.npz\nmnist_train.csv\nthe app finds its layout",
}


def layouts() -> View:
    yield Columns(
        [[f"**{title}**", Text("code", tree)] for title, tree in LAYOUTS.items()], gap="small"
    )
    yield caption("Before you use other people’s photos, ask them.")


def understood(pictures: Pictures, people: int, labels: list[str]) -> View:
    who = f" of {counted(people, 'person', 'people')}" if people else ""
    listed = f"Labels: {', '.join(labels)}." if labels else ""
    count = counted(len(pictures.album), "image")
    yield f"**{count}{who}.** {plain(pictures.how_read)} {plain(listed)}"
    if pictures.remark:
        yield warning(plain(pictures.remark))
    yield from skipped(pictures.skipped, "skipped")


def reading_card(reading: Reading) -> View:
    (h, w), order = reading.layout.shape, reading.layout.order
    cells = [inline.picture(image, f"An image read at {h} × {w}") for image in reading.preview(3)]
    yield html(inline.row(cells, "reading"))
    runs = "by rows" if order == "C" else "by columns"
    yield caption(f"{plain(reading.name)}: **{reading.count:,} of {h} × {w}**, {runs}")


def skipped(files: Skipped, what: str) -> View:
    if files:
        lines = [f"{name}: {reason}" for name, reason in files[:MOST_LISTED]]
        if len(files) > MOST_LISTED:
            lines.append(f"and {len(files) - MOST_LISTED:,} more")
        reasons = Text("text", "\n".join(lines))
        yield FoldOut(f"{counted(len(files), 'file')} {what}", [reasons], open=len(files) <= 3)


def preview(album: Album, recipe: Recipe) -> View:
    chosen = album.spread(LOOKED_AT)
    prepared = [prepare_one(album, index, recipe) for index in chosen]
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
    if cuts := remark_on_cuts(album, recipe):
        yield warning(f"{cuts} “Find and align faces” crops each to its face instead.")
