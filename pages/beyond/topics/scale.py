"""This topic shows that PCA depends on the units of the measurements."""

from pages.beyond import figures
from pages.beyond.figures import Side, sides
from pages.view.blocks import View
from pages.view.choices import Choices
from pages.view.panels import controls, finding
from pca_core import Dataset
from pca_core.beyond.scale import Axis, first_axis

LEAD = "PCA follows the largest numbers, so a change of **units** changes its answer."
UNITS = {"m": "metres", "dm": "decimetres", "cm": "centimetres", "mm": "millimetres"}


def view(dataset: Dataset, choices: Choices) -> View:
    chosen = choices.select("Measure height in", "unit", UNITS)
    choices.credit = ""
    yield controls(choices, chosen)
    unit = chosen.value
    per_metre = 10 ** list(UNITS).index(chosen.value)
    raw, standard = (
        first_axis(per_metre, standardise=False),
        first_axis(per_metre, standardise=True),
    )

    def side(name: str, axis: Axis, *titles: str) -> Side:
        line = [axis.points.mean(axis=0).tolist(), axis.direction.tolist()]
        plot = figures.scatter(
            f"scale-{name}", "The first axis", axis.points, titles=titles, line=line
        )
        return name, f"axis at {axis.degrees:.1f}°", [plot]

    yield sides(
        side("PCA", raw, f"Height ({unit})", "Arm span (m)"),
        side("Standardised first", standard, "Height (σ)", "Arm span (σ)"),
    )
    lean = f"Height makes up {100 * raw.direction[0] ** 2:.1f} % of the first axis"
    yield finding(
        f"These are simulated people, measured twice. {lean}. **Switch to millimetres.**"
        if unit == "m"
        else f"{lean}, though the simulated people have not changed. Dividing each measurement by "
        "its standard deviation σ takes the units away. Pixels all have the same unit, so "
        "faces do not need that step."
    )
