"""A student's arrays from a file. Nothing in it is unpickled or run."""

import math

from pca_core.diagnosis.diagnosing import STAGES, diagnose
from pca_core.diagnosis.practice import practice_faces
from pca_core.diagnosis.report import Diagnosis
from pca_core.errors import InputError
from pca_core.images.archives import Source, members_of
from pca_core.images.photos import Claim
from pca_core.importing.read.arrays import Tally, from_mat, from_npy

READERS = {".npy": from_npy, ".mat": from_mat}
HOW_TO_SAVE = (
    'Save them with np.savez("mine.npz", mean=mean, eigenfaces=V), or in MATLAB and Octave with '
    "save('-v7', 'mine.mat', 'mean', 'eigenfaces')."
)


def diagnose_file(
    source: Source, claim: Claim = lambda _: None, most_values: float = math.inf
) -> Diagnosis:
    """Of an .npz or .mat file. Without `images` in it, they are the practice faces."""
    wanted = (*STAGES, "images", "shape")
    with members_of([source]) as members:
        tally = Tally(claim)
        try:
            variables = [
                variable
                for member in members
                if (read := READERS.get(member.name.suffix.lower()))
                for variable in read(member, tally)
            ]
        except InputError as error:
            raise InputError(f"{error} {HOW_TO_SAVE}") from error
    arrays = {}
    for variable in (variable for variable in variables if variable.name in wanted):
        if variable.problem:
            raise InputError(f"{variable.name}: {variable.problem}")
        if variable.values.size > most_values:
            raise InputError(
                f"{variable.name} has {variable.values.size:,} values, and the limit here is "
                f"{most_values:,}. Use eigenfaces --diagnose on your own machine."
            )
        arrays[variable.name] = variable.values
    if not arrays.keys() & STAGES.keys():
        others = ", ".join(variable.name for variable in variables[:8])
        has = f"It has {others}." if others else "It is no .npz or .mat file, or it is empty."
        raise InputError(
            f"{source.name} has no array called {', '.join(STAGES)}. {has} {HOW_TO_SAVE}"
        )

    shape = None
    if "images" in arrays and (sides := arrays.get("shape")) is not None:
        if sides.dtype.kind not in "iuf" or not (sides % 1 == 0).all():
            raise InputError("shape must hold whole numbers, as in (112, 92).")
        shape = tuple(int(side) for side in sides.ravel())  # MATLAB's numbers are floats
    results = {name: arrays[name] for name in STAGES if name in arrays}
    return diagnose(arrays.get("images", practice_faces().images), shape=shape, **results)
