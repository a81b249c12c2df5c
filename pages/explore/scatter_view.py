"""The Scatter view of Explore."""

from functools import partial

from pages.browser import naming
from pages.browser.naming import worded
from pages.browser.parts import Linked, unseen
from pages.explore import payloads
from pages.view import charts
from pages.view.blocks import (
    Block,
    Columns,
    FoldOut,
    OnSite,
    Plot,
    View,
    caption,
    info,
    reset_button,
)
from pages.view.choices import Choices
from pages.view.scatter_figure import BRIGHTNESS, points_of, scatter, upright_axis
from pca_core import Dataset
from pca_core.runtime.fits import cached_model

HINT = "Each point is a photo. Hover to see it, and click to make it the chosen face."
BRIGHTNESS_NOTE = (
    "This set has no lighting labels, so the colour is measured: (right − left) / (right + left) "
    "of each image’s halves. It follows pose and hair as well as light. For lighting itself, "
    "choose *ORL, simulated lights* or the real lamps of *Yale faces* at the top."
)


def scatter_view(dataset: Dataset, choices: Choices) -> View:
    rank = cached_model(dataset).rank
    if rank < 2:
        yield info("This set varies in one direction only, and a scatter needs two. Add an image.")
        return

    colourings = {label: naming.label_title(dataset, label) for label in dataset.labels}
    if not colourings or ("lighting" not in colourings and dataset.traits.noun == "face"):
        colourings.setdefault(BRIGHTNESS, "Left-right brightness")
    default = "expression" if "expression" in colourings else None
    light = "lighting" if "lighting" in colourings else BRIGHTNESS

    colour = choices.select("Colour by", "colour", colourings, default)
    controls: list[Block] = [colour]
    picked = None
    if colour.value in dataset.labels:
        names = {str(i): g.name for i, g in enumerate(naming.groups(dataset, colour.value), 1)}
        pick = choices.select("Pick out", f"pick-{colour.value}", {"all": "Show all", **names})
        picked = None if pick.value == "all" else int(pick.value) - 1
        controls.append(pick)

    eigenfaces = {str(i): str(i) for i in range(1, rank + 1)}
    x = choices.select(worded(dataset, "Eigenface across"), "x", eigenfaces, default="1")
    y = choices.select(
        worded(dataset, "Eigenface up"), "y", eigenfaces, default=str(upright_axis(dataset))
    )
    thumbnails = choices.toggle(worded(dataset, "Draw points as faces"), "thumbnails")
    can_compare = {"subject", light} <= set(colourings)
    both = [choices.toggle("Subject beside lighting", "both")] if can_compare else []
    reset = reset_button("colour", f"pick-{colour.value}", "x", "y", "thumbnails", "both")
    controls.append(FoldOut("More", [x, y, thumbnails, *both, reset]))

    shown = ["subject", light] if both and both[0].value else [colour.value]
    controls.append(caption(f"{worded(dataset, HINT)} {points_of(dataset).note}"))
    if BRIGHTNESS in shown and BRIGHTNESS not in dataset.labels:
        controls.append(caption(BRIGHTNESS_NOTE))

    height = charts.BARE_HEIGHT if choices.is_bare() else charts.HEIGHT

    def plot(place: int, label: str) -> View:
        chosen = picked if label == colour.value else None
        figure = scatter(dataset, int(x.value), int(y.value), label, chosen)
        alt = f"Images placed by weights {x.value} and {y.value}, coloured by {colourings[label]}"
        can_pick = label == colour.value and label in dataset.labels
        on_site = OnSite(
            "explore/on-site", partial(payloads.scatter_facts, dataset, label, can_pick)
        )
        yield Plot(figure, f"scatter-{place}", alt, height, on_site)
        as_faces = Linked(thumbnails.name, int(thumbnails.value), limits=(0, 1))
        yield unseen("points", dataset, chart=f"scatter-{place}", thumbnails=as_faces)

    plots = Columns([plot(*pair) for pair in enumerate(shown)], gap="small")
    yield Columns([[plots], controls], charts.BESIDE_CONTROLS)
