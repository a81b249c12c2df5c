"""Labs on the Gram matrix: what it saves, and that it gives the same eigenfaces."""

import streamlit as st

from pages.browser.naming import in_bytes, worded
from pages.shared import inline, url_state
from pca_core import Dataset, measures
from pca_core.datasets import BUILT_IN
from pca_core.lesson import faces, solvers
from pca_core.lesson.chapters import Step, Values
from pca_core.runtime.cache import shared

SIZES = {"pictures": "Pictures, n", "height": "Height", "width": "Width"}
LARGEST = (10_000_000, 20_000, 20_000)
SHOWN, DRAWS = 4, 20


def calculator(_: Step, dataset: Dataset) -> Values:
    yale = BUILT_IN["yale"].shape
    sizes = []
    for (name, label), largest, start, column in zip(
        SIZES.items(), LARGEST, yale, st.columns(3), strict=True
    ):
        with column:
            sizes.append(url_state.number(label, name, 1, largest, start))
    presets = {"Yale": yale, "This set": dataset.images.shape, "MNIST": BUILT_IN["mnist"].shape}
    with st.container(horizontal=True):
        for title, shape in presets.items():
            st.button(title, on_click=_load, args=shape)

    n, d = sizes[0], sizes[1] * sizes[2]
    covariance, gram = st.columns(2, border=True)
    covariance.metric(f"Covariance, {d:,} × {d:,}", in_bytes(solvers.matrix_bytes(d)))
    gram.metric(f"Gram, {n:,} × {n:,}", in_bytes(solvers.matrix_bytes(n)))
    ratio = solvers.matrix_bytes(max(n, d)) / solvers.matrix_bytes(min(n, d))
    larger = "covariance" if d > n else "Gram"
    st.markdown(
        f"The {larger} matrix is **{ratio:,.{0 if ratio >= 10 else 2}f} times** as large."
        if n != d
        else "They are the same size."
    )
    return {
        "yale_n": yale[0],
        "yale_d": yale[1] * yale[2],
        "yale_covariance": in_bytes(solvers.matrix_bytes(yale[1] * yale[2])),
        "yale_gram": in_bytes(solvers.matrix_bytes(yale[0])),
    }


def three_routes(_: Step, dataset: Dataset) -> Values:
    small = faces.small(dataset)
    most = min(100, len(small.images))
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        count = url_state.slider(worded(dataset, "Faces"), "drawn", 8, most, min(40, most))
        draw = url_state.recall_number("draw", DRAWS - 1, 0)
        st.button(
            "Draw others", on_click=url_state.remember, args=("draw", str((draw + 1) % DRAWS))
        )
    url_state.keep("draw", str(draw), "0")

    outcomes, limit = _outcomes(dataset, count, draw), measures.eigenface_limit(small.model)
    rows = [
        inline.row([f"<b>{name}</b>", *_figures(name, outcome, limit)], "figures routes")
        for name, outcome in outcomes.items()
    ]
    st.html("".join(rows) + inline.colour_bar(limit, "Red is positive, blue negative."))
    _, h, w = small.images.shape
    digit, power = f"{solvers.largest_difference(outcomes):.0e}".split("e")
    return {
        "small_h": h,
        "small_w": w,
        "difference": f"{digit} \\times 10^{{{int(power)}}}",
        **{name.lower(): 1000 * outcome.seconds for name, outcome in outcomes.items()},
    }


def _figures(name: str, outcome: solvers.Outcome, limit: float) -> list[str]:
    return [
        inline.captioned(
            inline.with_sign(eigenface, limit, f"Eigenvector {i + 1} by the {name} route"),
            f"{outcome.eigenvalues[i]:,.1f}",
        )
        for i, eigenface in enumerate(outcome.eigenfaces)
    ]


@shared.remember
def _outcomes(dataset: Dataset, count: int, draw: int) -> dict[str, solvers.Outcome]:
    return solvers.take_all(solvers.draw_distinct(faces.small(dataset).images, count, draw), SHOWN)


def _load(*shape: int) -> None:
    for name, size in zip(SIZES, shape, strict=True):
        url_state.choose(name, str(size))


LABS = {"calculator": calculator, "routes": three_routes}
