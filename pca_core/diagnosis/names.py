"""Recognise the names that students give to their arrays."""

import difflib
import re
from collections.abc import Sequence

from pca_core.errors import InputError

# For each argument of `diagnose`, its other usual names, the surest first.
USUAL_NAMES = {
    "images": "X X_train train_images training_images faces train_faces",
    "test_images": "X_test test_faces",
    "shape": "image_shape",
    "subjects": "subject y_train train_labels labels who",
    "mean": "mu mean_face average_face avg_face mean_image average psi",
    "eigenfaces": "V components principal_components coeff eigenvectors eigvecs evecs",
    "variances": "eigenvalues explained_variance latent eigvals evals lambdas",
    "weights": "W projections scores score coefficients test_weights W_test",
    "rebuilt": "reconstructed reconstruction reconstructions X_hat recon",
    "predicted": "predictions y_pred predicted_labels",
}
NEARLY = 0.8  # how alike a misspelling is to its word, by difflib
SHORTEST_SPELT = 4  # letters. A shorter name is near too many others.


def meanings_of(names: Sequence[str]) -> dict[str, str]:
    """Return, for each argument of `diagnose`, the name of the array that holds it.

    A name that looks like a slip for an argument which is missing raises an InputError.
    """
    by_spelling = {_plain(name): name for name in reversed(names)}
    found = {}
    wanted: dict[str, str] = {}
    for argument, others in USUAL_NAMES.items():
        spellings = {_plain(name): name for name in (argument, *others.split())}
        if known := next((by_spelling[s] for s in spellings if s in by_spelling), None):
            found[argument] = known
        else:
            wanted |= {s: name for s, name in spellings.items() if len(s) >= SHORTEST_SPELT}

    for name in names:
        if not meaning_of(name) and not _is_about_the_test_set(name):
            for slip in difflib.get_close_matches(_plain(name), wanted, 1, NEARLY):
                raise InputError(
                    f"The array “{name}” cannot be judged. If you meant “{wanted[slip]}”, save it "
                    "under that name. If not, leave it out."
                )
    return found


def meaning_of(name: str) -> str | None:
    """Return the argument of `diagnose` that an array of this name usually holds."""
    for argument, others in USUAL_NAMES.items():
        if _plain(name) in map(_plain, (argument, *others.split())):
            return argument
    return None


def _plain(name: str) -> str:
    return re.sub(r"[\W_]", "", name).casefold()


def _is_about_the_test_set(name: str) -> bool:
    """Return whether a name is like y_test, which is near X_test by its letters alone."""
    return bool(re.fullmatch(r".?test.?|test(labels|subjects)", _plain(name)))
