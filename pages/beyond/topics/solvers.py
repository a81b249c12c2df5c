"""Solvers."""

import time

import streamlit as st

from pages.shared import panels, url_state
from pca_core import Dataset
from pca_core.beyond import sample, solvers

LEAD = f"Three ways to the first {solvers.K} eigenvectors. One trades **exactness** for time."
FRESH_SECONDS = 5  # a class that presses the button together shares one measurement


def show(dataset: Dataset) -> None:
    with panels.controls("oversampling", "powers"):
        extra = url_state.steps("Oversampling", "oversampling", (0, 2, 5, 10, 20, 40), 10)
        powers = url_state.slider("Power iterations", "powers", 0, solvers.MOST_POWERS, 2)
        if st.button("Time them again"):
            st.session_state["timed-at"] = int(time.time() / FRESH_SECONDS)
    race = panels.run(solvers.race, dataset, int(extra), st.session_state.get("timed-at", 0))
    runs = {"Full SVD": race.svd, "Gram matrix": race.gram, "Randomized": race.randomized[powers]}

    columns = panels.sides(*((name, f"{1000 * run.seconds:,.0f} ms") for name, run in runs.items()))
    columns[0].markdown("The exact span, to measure the others by.")
    for column, run in zip(columns[1:], (race.gram, runs["Randomized"]), strict=True):
        column.markdown(f"**{run.degrees:.2g}°** from the exact span.")

    steps = range(len(race.randomized))
    angles = panels.pairs(steps, [run.degrees for run in race.randomized])
    times = panels.pairs(steps, [1000 * run.seconds for run in race.randomized])
    level = panels.pairs([0, steps[-1]], [1000 * race.gram.seconds] * 2)
    left, right = st.columns(2, gap="medium")
    with left:
        titles = ["Power iterations", "Largest angle (degrees)"]
        panels.curves("angles", {"Randomized": angles}, titles, marks=[angles[powers]])
    with right:
        lines, titles = {"Randomized": times, "Gram matrix": level}, [titles[0], "Time (ms)"]
        panels.curves("times", lines, titles, marks=[times[powers]])

    faster = panels.is_lower(runs["Randomized"].seconds, min(race.gram.seconds, race.svd.seconds))
    panels.finding(
        f"Randomized SVD looks along {solvers.K + int(extra)} random directions, and each power "
        "iteration bends them toward the leading ones. Here it is "
        + ("**the fastest**." if faster else "**no faster than an exact route**.")
        + " It gains most when there are both many images and many pixels."
    )
    panels.about_sample(dataset, sample.SMALL)
    st.caption("Timed on one core of the machine that runs this app, at low priority.")
