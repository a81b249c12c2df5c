"""Open a set that the app has exported, just as it was saved and with no guesses."""

from collections.abc import Sequence

from pca_core import checks
from pca_core.errors import InputError
from pca_core.images.archives import damaged
from pca_core.images.dataset import Traits
from pca_core.importing.propose.grey_levels import grey_levels
from pca_core.importing.propose.grouping import groupings_by_label
from pca_core.importing.propose.labels_from_arrays import as_label
from pca_core.importing.propose.which_pictures import Pictures
from pca_core.importing.read.album import Album
from pca_core.importing.read.arrays import Variable
from pca_core.stored import FORMAT_VERSIONS


def exported_pictures(variables: Sequence[Variable]) -> Pictures | None:
    """Return the pictures and labels of an export, or None if these arrays are no export."""
    arrays = {variable.name: variable.values for variable in variables}
    if {"mean", "eigenfaces", "variances", "format_version"} <= arrays.keys():
        raise InputError("This is an exported model, which has no images. Use the images’ export.")
    if "format_version" not in arrays or "images" not in arrays:
        return None
    if any(variable.problem for variable in variables):
        raise damaged("The exported set")
    if (version := arrays.pop("format_version").tolist()) not in FORMAT_VERSIONS.values():
        raise InputError(f"The file has format version {version!s:.20}. Use a later Eigenfaces.")
    try:
        images = checks.as_numbers(arrays.pop("images"), "images")
        traits = Traits("digit" if "digit" in arrays else "", prepared=True)
        if Traits.STORED_AS in arrays:
            traits = Traits.from_json(str(arrays.pop(Traits.STORED_AS)), images.shape)
        if FORMAT_VERSIONS[images.ndim - 1] != version or images.shape[3:] not in ((), (3,)):
            raise ValueError(images.shape)
        count = len(images)
        images = grey_levels([images], colour=True)[0]
        labels = {name: as_label(v, count, exact=True) for name, v in arrays.items() if v.ndim}
    except (ValueError, TypeError, LookupError) as error:
        raise damaged("The exported set") from error
    return Pictures(Album(images, traits.files, traits), groupings_by_label(labels))
