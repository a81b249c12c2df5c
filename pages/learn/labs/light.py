"""These labs separate light from identity, on the current set if it has lighting labels."""

from typing import Any

from pages.browser import naming
from pages.browser.encoding import short, text_of
from pages.browser.parts import lab
from pages.learn.labs import Lab
from pages.server.payloads import Payload
from pages.view import label_shares
from pages.view.blocks import Box, caption
from pages.view.choices import Choices
from pca_core import Dataset
from pca_core.datasets import BUILT_IN, ORL_CREDIT, cached_dataset, is_here
from pca_core.lesson import light
from pca_core.lesson.chapters import Step
from pca_core.runtime.cache import shared

TEXTBOOK = 3  # eigenfaces
SENT_EIGENFACES = 6
REAL = "These are real photos, from Extended Yale B."
SIMULATED = "The light is simulated, on one of the ORL photos."


def lamp(step: Step, _set: Dataset, choices: Choices) -> Lab:
    is_real = is_here("yale-b") and not choices.static  # its terms do not allow publishing it
    pictures = _under_lamps(is_real)
    part = lab(step.key, ["learn/lamp"], pictures=_lamp_file(is_real).offer(), k=TEXTBOOK)
    credit = BUILT_IN["yale-b"].credit if is_real else f"{ORL_CREDIT} The lighting is simulated."
    return [part, Box([caption(credit)], "credit-lamp")], {
        "source": REAL if is_real else SIMULATED,
        "pictures": len(pictures.images),
        "kept": 100 * pictures.model.kept[TEXTBOOK],
    }


def _under_lamps(is_real: bool) -> light.UnderLamps:
    return light.under_real_lamps() if is_real else light.under_simulated_lamps()


@shared.remember
def _lamp_file(is_real: bool) -> Payload:
    pictures = _under_lamps(is_real)
    model = pictures.model
    content = {
        "height": model.mean.shape[0],
        "width": model.mean.shape[1],
        "lamps": pictures.lamps.tolist(),
        "pixels": text_of(pictures.images),
        "mean": model.mean.ravel().round(1).tolist(),
        "eigenfaces": model.rows(model.eigenfaces[:SENT_EIGENFACES]).round(4).tolist(),
        "weights": [short(row, 5) for row in model.project(pictures.images, SENT_EIGENFACES)],
        "kept": model.kept[: SENT_EIGENFACES + 1].tolist(),
    }
    return Payload.of(content, private=False)


def carried(step: Step, dataset: Dataset, _: Choices) -> Lab:
    rows = [row for row in label_shares.rows(dataset) if row["name"] in ("subject", "lighting")]
    return [lab(step.key, ["learn/carried"], dataset, rows=rows)], {
        "title": naming.title(dataset),
        # The link opens a new tab, which does not have the visitor's own set.
        "name": "orl-relit" if dataset.private else dataset.name,
        "finding": label_shares.sentence(dataset),
    }


def skip(step: Step, dataset: Dataset, choices: Choices) -> Lab:
    return [lab(step.key, ["picker", "learn/skip"], dataset, **_skipping(choices))], {}


def recognition(step: Step, _set: Dataset, choices: Choices) -> Lab:
    sets = map(cached_dataset, ("orl-relit", "orl"))
    relit, plain = (100 * light.recognised_without_the_first(each) for each in sets)
    curves = [["Simulated lamps", relit.tolist()], ["Original ORL", plain.tolist()]]
    part = lab(step.key, ["learn/skip-curves"], curves=curves, **_skipping(choices))
    return [part, Box([caption(ORL_CREDIT)], "credit-recognition")], {
        "last": light.LAST_WEIGHT,
        "relit": relit[0],
        "relit_without": relit[TEXTBOOK],
        "plain": plain[0],
        "plain_without": plain[TEXTBOOK],
    }


def _skipping(choices: Choices) -> dict[str, Any]:
    """Return the options of `js/skipping.js`."""
    linked = choices.linked_number("skip", light.MOST_SKIPPED, default=TEXTBOOK)
    return {"skip": linked, "usual": TEXTBOOK, "most": light.MOST_SKIPPED}


LABS = {"lamp": lamp, "carried": carried, "skip": skip, "recognition": recognition}
