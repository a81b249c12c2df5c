"""Scale."""

from pages.shared import panels, url_state
from pca_core import Dataset
from pca_core.beyond.scale import first_axis

LEAD = "PCA follows the largest numbers, so a change of **units** changes its answer."
UNITS = {"m": "metres", "dm": "decimetres", "cm": "centimetres", "mm": "millimetres"}


def show(_: Dataset) -> None:
    with panels.controls("unit"):
        unit = url_state.select("Measure height in", "unit", UNITS)
    per_metre = 10 ** list(UNITS).index(unit)
    raw, standard = first_axis(per_metre, False), first_axis(per_metre, True)
    columns = panels.sides(
        ("PCA", f"axis at {raw.degrees:.1f}°"),
        ("Standardised first", f"axis at {standard.degrees:.1f}°"),
    )
    titles = [f"Height ({unit})", "Arm span (m)"], ["Height (σ)", "Arm span (σ)"]
    for i, axis in enumerate((raw, standard)):
        with columns[i]:
            line = [axis.points.mean(axis=0).tolist(), axis.direction.tolist()]
            panels.scatter(f"scale-{i}", "The first axis", axis.points, titles=titles[i], line=line)

    lean = f"Height makes up {100 * raw.direction[0] ** 2:.1f} % of the first axis"
    panels.finding(
        f"These are simulated people, measured twice. {lean}. **Switch to millimetres.**"
        if unit == "m"
        else f"{lean}, though the simulated people have not changed. Dividing each measurement by "
        "its standard deviation σ takes the units away. Pixels all have one unit, so faces can "
        "do without that."
    )
