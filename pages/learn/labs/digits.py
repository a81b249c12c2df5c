"""These labs use handwritten digits, whichever set is current."""

from contextlib import suppress

from pages.browser.encoding import text_of
from pages.browser.parts import lab
from pages.learn.labs import Lab
from pages.view import inline
from pages.view.blocks import Block, Box, Offer, caption, html, info, warning
from pages.view.choices import Choices, Control
from pages.view.text import plain
from pca_core import Dataset, InputError
from pca_core.datasets import BUILT_IN, mnist
from pca_core.images.colours import eigenface_limit
from pca_core.lesson.chapters import Step
from pca_core.lesson.classifier import Accuracies, parameters, trial

SETS = {name: BUILT_IN[name].title for name in ("digits", "mnist")}


def eigendigits(_step: Step, dataset: Dataset, choices: Choices) -> Lab:
    wanted, name, result, damaged = _trial(dataset, choices)
    blocks: list[Block] = [wanted]
    if damaged:
        blocks.append(warning("The copy of MNIST on this machine is damaged."))
    if name != wanted.value:
        blocks.append(info("MNIST is not on this machine, so these are the small digits."))
        blocks.append(Offer("mnist", "MNIST", mnist.PUBLISHED))
    elif not result.counts[1]:
        blocks.append(caption("MNIST’s test images are not on this machine."))
        blocks.append(Offer("mnist", "MNIST’s test images", mnist.TEST))

    limit = eigenface_limit(result.leading)
    cells = [
        inline.captioned(inline.with_sign(image, limit, f"Eigendigit {i}"), f"no. {i}")
        for i, image in enumerate(result.leading, start=1)
    ]
    rows = inline.row(cells[:5], "figures five") + inline.row(cells[5:], "figures five")
    key = inline.colour_bar(
        limit, "With a positive weight, the red areas get more ink and the blue areas less."
    )
    blocks += [html(rows + key), Box([caption(plain(BUILT_IN[name].credit))], "credit-digits")]
    side = result.leading.shape[1]
    return blocks, {"side": side, "pixels": side**2, "training": result.counts[0]}


def classifier(step: Step, dataset: Dataset, choices: Choices) -> Lab:
    result = _trial(dataset, choices)[2]
    training = result.training_accuracy
    test = result.test_accuracy
    side = result.examples.shape[1]
    part = lab(
        step.key,
        ["learn/classifier"],
        ks=result.ks,
        parameters=[parameters(k) for k in result.ks],
        training=training.round(6).tolist(),
        test=None if test is None else test.round(6).tolist(),
        readings=result.readings.tolist(),
        side=side,
        examples=text_of(result.examples),
        formula=step.formula,
    )
    k = 50 if side**2 > 100 else 20
    return [part], {
        "k": k,
        "pixels": side**2,
        "few_parameters": parameters(k),
        "all_parameters": parameters(side**2),
        "few": 100 * training[result.ks.index(k)],
        "all": 100 * training[-1],
    }


def _trial(dataset: Dataset, choices: Choices) -> tuple[Control[str], str, Accuracies, bool]:
    """Return the choice of digits, their name, their accuracies, and whether MNIST is damaged."""
    wanted = choices.select("Digits", "digits", SETS, "mnist" if dataset.name == "mnist" else None)
    if usable := wanted.value == "mnist" and not choices.static and mnist.PUBLISHED.is_here():
        with suppress(InputError):
            return wanted, "mnist", trial("mnist", with_test=mnist.TEST.is_here()), False
    return wanted, "digits", trial("digits", with_test=True), usable


LABS = {"eigendigits": eigendigits, "classifier": classifier}
