"""Write the line under a page that says which images it shows, and whose they are."""

from pages.browser import naming
from pca_core import Dataset
from pca_core.datasets import BUILT_IN
from pca_core.exports.compact import display_size


def credit(dataset: Dataset) -> str:
    whole = dataset.whole
    count, h, w = whole.images.shape[:3]
    kind = ", in colour" if dataset.is_colour else ""
    notes = [f"{count:,} images, {h} pixels high and {w} wide{kind}."]
    if not dataset.private and (changes := BUILT_IN[dataset.name].changes):
        notes.append(changes)
    if whole.traits.prepared and not dataset.private and BUILT_IN[dataset.name].reduced_heights:
        notes.append("They are reduced to fit quickly; the Data page has other sizes.")
    if len(dataset.images) < count:
        notes.append(f"This file shows {len(dataset.images):,} of them, but is computed from all.")
    if (shown := display_size(dataset)) != (h, w):
        notes.append(f"They are shown at {naming.size(shown)}, but computed at full size.")
    if dataset.traits.standardised:
        notes.append(
            "Each pixel is scaled to unit variance for the fit, and back for the pictures."
        )
    whose = f"{naming.title(dataset)}." if dataset.private else BUILT_IN[dataset.name].credit
    return f"{' '.join(notes)}\n\n{whose}"  # saved figures carry the last paragraph
