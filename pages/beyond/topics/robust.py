"""This topic splits photos into a low-rank part and a sparse part, by robust PCA."""

import numpy as np

from pages.beyond import figures
from pages.beyond.figures import WORKING, judged, sides
from pages.browser import naming
from pages.view import inline
from pages.view.blocks import View, caption, html
from pages.view.choices import Choices
from pages.view.panels import controls, finding
from pca_core import Dataset
from pca_core.arrays import Floats
from pca_core.beyond import robust
from pca_core.recognition.splits import has_angles

LEAD = "Split photos into what they share (**low rank**) and what spoils a few pixels (**sparse**)."
SOURCES = {"relit": "One picture, simulated lights", "real": "Their real pictures"}
SHOWN = 5
LIMIT = 100
MOST_PEOPLE = 100


def view(dataset: Dataset, choices: Choices) -> View:
    has_shadows = has_angles(dataset)
    people = naming.people(dataset)[:MOST_PEOPLE]
    person = choices.select("Whose", "person", {str(i): g.name for i, g in enumerate(people)})
    source = choices.select("Use", "photos", SOURCES, "real" if has_shadows else "relit")
    covered = choices.toggle("Cover small patches", "covers", default=not has_shadows)
    yield controls(choices, person, source, covered)
    yield WORKING
    members = tuple(people[int(person.value)].members.tolist())
    result = robust.separate(dataset, members, source.value == "relit", covered.value)

    numbers = [f"changes {100 * share:.0f} % of pixels" for share in result.touched]
    if result.errors:
        numbers = [f"error {error:.1f} under covers" for error in result.errors]
    chosen = np.unique(np.linspace(0, 0.9 * len(result.photos), SHOWN).astype(int))
    photos = result.photos[chosen]
    blank = [""] * len(chosen)

    def rows(low_rank: Floats) -> View:
        yield html(
            figures.labelled("Photo", figures.pictures(photos, blank, "low"))
            + figures.labelled("Low rank", figures.pictures(low_rank, blank, "low"))
            + figures.labelled("Residual", figures.signed(photos - low_rank, LIMIT, blank, "low"))
        )

    yield sides(
        (f"PCA, k = {result.k}", numbers[0], rows(result.by_pca[chosen])),
        (f"Pursuit, rank {result.rank}", numbers[1], rows(result.low_rank[chosen])),
    )
    yield from figures.unconverged("Principal component pursuit", result.converged)
    yield finding(_finding(result))
    yield html(
        inline.colour_bar(
            LIMIT,
            "In the residual, red means that the photo is brighter than the low-rank part. "
            "Pursuit’s residual is its sparse part.",
            dataset.is_colour,
        )
    )
    n, h, w = result.photos.shape[:3]
    hint = "" if has_shadows else " Choose the Extended Yale B set for real shadows and highlights."
    fair = "its best k" if covered.value else "the same rank"
    yield caption(
        f"On {n} pictures of {h} × {w} pixels, with PCA at {fair}. "
        "Errors are in levels from 0 to 255. A pixel counts as changed if it moves by more than "
        f"{robust.NOTICEABLE} levels.{hint}"
    )


def _finding(result: robust.Separation) -> str:
    if result.errors:
        return judged(
            result.errors[1],
            result.errors[0],
            "On the covered pixels, pursuit **comes nearer to the truth** than PCA at any k. "
            + (
                "PCA does best with the mean alone, so all its pictures look the same."
                if result.k == 0
                else "If PCA keeps the differences between the pictures, it keeps the covers too."
            ),
            "On the covered pixels, pursuit and PCA are **about as far from the truth**.",
            "On the covered pixels, pursuit is **further from the truth** than PCA at its best k.",
            0.5,
        )
    when = "It helps where a few pixels of each picture break a shared pattern."
    return judged(
        result.touched[1],
        result.touched[0],
        "Pursuit **leaves more pixels alone**: its sparse part holds only what breaks the shared "
        "pattern.",
        f"Pursuit changes **about as many pixels** as PCA. {when}",
        f"Pursuit **changes more pixels** than PCA. {when}",
        0.02,
    )
