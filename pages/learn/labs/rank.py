"""These labs show how k and the rank limit a reconstruction."""

from pages.browser.encoding import short
from pages.browser.naming import worded
from pages.browser.parts import lab
from pages.learn.labs import Lab
from pages.learn.labs.error_figure import total_errors
from pages.view import charts, curves, inline
from pages.view.blocks import Box, Plot, html, info
from pages.view.choices import Choices
from pages.view.text import plain
from pca_core import Dataset, InputError
from pca_core.lesson import duplicates, faces, solvers
from pca_core.lesson.chapters import Step
from pca_core.lesson.held_out import held_out
from pca_core.runtime.cache import shared
from pca_core.runtime.fits import cached_model

CHART_HEIGHT = 250
OUT_OF_REACH = (
    "A new ~face also differs in the other directions. No mix can reach those, so its error does "
    "not fall to zero. The same happens to your own picture in this app."
)
WITHIN_REACH = (
    "Here that is nearly every direction in which these pictures vary, so a new one is rebuilt "
    "almost exactly. With more pixels than pictures, a large part would stay out of reach."
)


def kept(step: Step, dataset: Dataset, _: Choices) -> Lab:
    model = cached_model(dataset)
    series = {
        "dropped": short(duplicates.dropped_variance(model), 7),
        "error": short(model.errors, 7),
    }
    parts = ["pair", "slider", "k-curve", "learn/k-formula"]
    part = lab(step.key, parts, dataset, curve="kept", series=series, formula=step.formula)
    return [part], {"needed": int((model.kept >= 0.95).argmax())}


def scree(step: Step, dataset: Dataset, _: Choices) -> Lab:
    variances = cached_model(dataset).variances
    part = lab(step.key, ["pair", "slider", "k-curve"], dataset, curve="spectrum")
    return [part], {"first_to_tenth": variances[0] / variances[9]}


def best_rank(_step: Step, dataset: Dataset, _: Choices) -> Lab:
    figure, values = _against_chance(dataset)
    return [Plot(figure, "best-rank", "E(k) for two bases", CHART_HEIGHT + 100)], values


@shared.remember
def _against_chance(dataset: Dataset) -> tuple[charts.Chart, dict[str, object]]:
    small = faces.small(dataset)
    best = small.model.errors
    k = min(10, small.model.rank)
    blind = solvers.errors_in_a_random_basis(solvers.centred_rows(small.images), small.model.rank)
    figure = total_errors(dataset, {"The SVD": best, "A random basis": blind})
    return figure, {"k": k, "best": 100 * best[k] / best[0], "blind": 100 * blind[k] / blind[0]}


def copies(_step: Step, dataset: Dataset, choices: Choices) -> Lab:
    slider = choices.slider("Copies", "copies", 0, 5, default=0)
    careless = choices.toggle("Keep the leftovers", "leftovers")
    count = slider.value
    result = _with_copies(dataset, count)
    n = len(result.images)
    cells = [
        inline.captioned(
            inline.picture(image, worded(dataset, f"Face {i + 1}")),
            f"{i + 1}" if i < n - count else f"={i - (n - count) + 1}",
        )
        for i, image in enumerate(result.images)
    ]
    return [
        Box([slider, careless], row="bottom", gap="medium"),
        html(inline.row(cells, "figures dozen")),
        worded(dataset, f"{n} faces, {n - count} of them different: **rank {result.rank}**"),
        Plot(
            _errors(dataset, count, careless.value),
            "leftovers",
            "E(k) against k",
            CHART_HEIGHT + (10 if choices.is_bare() else 40),
        ),
    ], {"count": n, "overlap": result.worst_overlap, "careless": result.careless_errors[-1]}


def new_faces(step: Step, dataset: Dataset, _: Choices) -> Lab:
    try:
        result = held_out(dataset)
    except InputError as error:
        return [info(plain(str(error)))], None
    left = result.unseen_error[-1]
    errors = curves.of_training_and_test(dataset)
    return [lab(step.key, ["slider", "k-curve"], dataset, curve="left-out", errors=errors)], {
        "left_out": int(result.left_out.sum()),
        "second_rank": len(result.seen_error) - 1,
        "unseen": f"{left:.1f}" if left >= 0.05 or left < 1e-6 else f"{left:.1g}",
        "outcome": OUT_OF_REACH if left >= 1 else WITHIN_REACH,
    }


@shared.remember
def _with_copies(dataset: Dataset, count: int) -> duplicates.Repeated:
    return duplicates.with_copies(
        solvers.draw_distinct(dataset.images, faces.FEWEST_FACES, 0), count
    )


@shared.remember
def _errors(dataset: Dataset, count: int, careless: bool) -> charts.Chart:
    result = _with_copies(dataset, count)
    lines = {"Cut at the rank": result.errors}
    if careless:
        lines["With the leftovers"] = result.careless_errors
    figure = total_errors(dataset, lines)
    figure.update_traces(mode="lines+markers")
    return figure.update_layout(xaxis_range=[-0.3, len(result.images) + 0.3])


LABS = {
    "kept": kept,
    "scree": scree,
    "best-rank": best_rank,
    "copies": copies,
    "new-faces": new_faces,
}
