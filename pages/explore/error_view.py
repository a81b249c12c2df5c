"""The Error view of Explore."""

from functools import partial

from pages.browser.naming import all_eigenfaces, worded
from pages.browser.parts import Parts, report, unseen
from pages.explore import payloads
from pages.view import charts, error_figure
from pages.view.blocks import Block, Columns, OnSite, Plot, View, caption, info
from pages.view.choices import Choices
from pages.view.text import plain
from pca_core import Dataset, InputError
from pca_core.lesson.held_out import held_out
from pca_core.runtime.fits import cached_model

CURVES = {
    "total": "Total error E(k)",
    "face": "This face’s error",
    "kept": "Variance kept",
    "spectrum": "Eigenvalue spectrum",
    "left-out": "Error on new faces",
}
PICKER_HEIGHT = 70


def error_view(dataset: Dataset, choices: Choices, face: int | None) -> View:
    """`face` is the one on show in the browser, once that is known."""
    titles = {curve: worded(dataset, title) for curve, title in CURVES.items()}
    curve = choices.select("Show", "curve", titles)
    log = choices.toggle("Log scale", "log")
    try:
        figure, note = _curve(dataset, curve.value, log.value, face)
    except InputError as error:
        yield Columns([[info(plain(str(error)))], [curve, log]], charts.BESIDE_CONTROLS)
        return

    hint = "The marker follows the slider. Click the curve to choose that k."
    controls: list[Block] = [curve, log, caption(worded(dataset, note)), caption(hint)]
    picture: list[Block] = []
    if curve.value == "face":
        picture.append(Parts("picker", ["picker"], dataset, layout="picker"))
        controls.append(report(dataset, with_k=False))
    if figure is not None:
        height = (charts.BARE_HEIGHT if choices.is_bare() else charts.HEIGHT) - PICKER_HEIGHT * len(
            picture
        )
        facts = partial(payloads.curve_facts, figure, is_of_face=curve.value == "face")
        alt = f"{titles[curve.value]} against k"
        picture.append(Plot(figure, "curve", alt, height, OnSite("explore/on-site", facts)))
        picture.append(unseen("k-marker", dataset, chart="curve"))
    yield Columns([picture, controls], charts.BESIDE_CONTROLS)


def _curve(
    dataset: Dataset, curve: str, log: bool, face: int | None
) -> tuple[charts.Chart | None, str]:
    """The figure, and what to notice in it."""
    rank = cached_model(dataset).rank
    if curve == "total":
        return error_figure.total_error(dataset, log=log), (
            f"E(k) adds up the squared error of every pixel of all {len(dataset.images):,} "
            f"images. It never rises, and it is zero at the rank, {rank}."
        )
    if curve == "face":
        return None if face is None else error_figure.face_error(dataset, face, log=log), (
            "The root mean square of the residual. It drops in a step wherever this face has a "
            "large weight."
        )
    if curve == "kept" and dataset.traits.standardised:
        return error_figure.variance_kept(
            dataset, log=log
        ), "The share of the standardised variance."
    if curve == "kept":
        return error_figure.variance_kept(dataset, log=log), (
            "Variance kept is 1 − E(k) / E(0): the share of the error that k eigenfaces remove."
        )
    if curve == "spectrum":
        return error_figure.spectrum(dataset, log=log), (
            "Each eigenvalue is the variance of one weight across the set. "
            "The log scale shows the long tail."
        )
    return error_figure.left_out_error(dataset, log=log), _left_out_note(dataset)


def _left_out_note(dataset: Dataset) -> str:
    result = held_out(dataset)
    images = f"{result.left_out.sum():,} of the {len(dataset.images):,} images"
    who = f"{images}: every photo of {result.people} of the subjects"
    return (
        f"A second fit leaves out {who if result.people else f'{images}, drawn at random'}. "
        f"With {all_eigenfaces(len(result.seen_error) - 1)}, their error is "
        f"{result.unseen_error[-1]:.1f} grey levels, against 0 for the images that it saw."
    )
