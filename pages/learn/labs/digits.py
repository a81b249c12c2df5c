"""Labs on handwritten digits, whichever set is current."""

import streamlit as st

from pages.browser import host
from pages.browser.encoding import text_of
from pages.server import network
from pages.shared import download_dialog, inline, url_state
from pages.shared.text import plain
from pca_core import Dataset, InputError
from pca_core.datasets import BUILT_IN, mnist
from pca_core.datasets.published import Published
from pca_core.lesson.chapters import Step, Values
from pca_core.lesson.classifier import Trial, parameters, trial

SETS = {name: BUILT_IN[name].title for name in ("digits", "mnist")}


def eigendigits(_: Step, dataset: Dataset) -> Values:
    wanted = url_state.select(
        "Digits", "digits", SETS, "mnist" if dataset.name == "mnist" else None
    )
    name, result = _trial(wanted)
    if name != wanted:
        st.info("MNIST is not on this machine, so these are the small digits.")
        _offer("MNIST", mnist.PUBLISHED)
    elif not result.counts[1]:
        st.caption("MNIST’s test images are not on this machine.")
        _offer("MNIST’s test images", mnist.TEST)
    st.session_state["lesson-digits"] = name

    limit = float(f"{3 / result.leading.shape[1]:.2g}")
    cells = [
        inline.captioned(inline.with_sign(image, limit, f"Eigendigit {i}"), f"no. {i}")
        for i, image in enumerate(result.leading, start=1)
    ]
    rows = inline.row(cells[:5], "figures five") + inline.row(cells[5:], "figures five")
    st.html(
        rows + inline.colour_bar(limit, "A positive weight adds ink at red, removes it at blue.")
    )
    st.caption(plain(BUILT_IN[name].credit))
    side = result.leading.shape[1]
    return {"side": side, "pixels": side**2, "training": result.counts[0]}


def classifier(step: Step, _: Dataset) -> Values:
    result = _trial(st.session_state["lesson-digits"])[1]
    training, test, side = result.training_accuracy, result.test_accuracy, result.examples.shape[1]
    host.lab(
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
    return {
        "k": k,
        "pixels": side**2,
        "few_parameters": parameters(k),
        "all_parameters": parameters(side**2),
        "few": 100 * training[result.ks.index(k)],
        "all": 100 * training[-1],
    }


def _trial(name: str) -> tuple[str, Trial]:
    """The wanted set's trial, or the bundled one's, with its name."""
    if name == "mnist" and mnist.PUBLISHED.is_here():
        try:
            with st.spinner("Fitting MNIST…"):
                return name, trial(name, mnist.TEST.is_here())
        except InputError:
            st.warning("The copy of MNIST on this machine is damaged.")
    return "digits", trial("digits", True)


def _offer(title: str, published: Published) -> None:
    if not network.may_change_the_host():
        download_dialog.leave_to_the_host("mnist")
    elif st.button(f"Download {title}", on_click=download_dialog.want, args=(True,)):
        download_dialog.dialog(title, published)


LABS = {"eigendigits": eigendigits, "classifier": classifier}
