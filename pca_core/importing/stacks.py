"""From one reading of a file's variables to an album."""

from collections.abc import Sequence

from pca_core import checks
from pca_core.errors import InputError
from pca_core.images.archives import damaged
from pca_core.images.dataset import Traits
from pca_core.importing import labels as labelling
from pca_core.importing import limits
from pca_core.importing.album import Album, ArraySource
from pca_core.importing.grey_levels import grey_levels
from pca_core.importing.matching import labels_of
from pca_core.importing.readings import Reading
from pca_core.importing.variables import Variable
from pca_core.stored import FORMAT_VERSIONS

NO_PICTURES = "No way of reading {} looks like pictures."


def album_of(
    variables: Sequence[Variable],
    readings: Sequence[Reading],
    reading: Reading | None = None,
    colour: bool = True,
) -> Album:
    """By the reading that was chosen, or else by the first, as a guess."""
    is_guess = reading is None
    reading = reading or readings[0]
    layout = reading.layout
    name = f"“{reading.name}”"
    limits.check_count(reading.name, reading.count)
    for part in reading.parts:
        checks.as_numbers(part.values, f"images in “{part.name}”")
    images, mapped = grey_levels([layout.images(part.values) for part in reading.parts], colour)
    labels, skipped = labels_of(variables, reading)

    each = "slice"
    size = "{} × {}".format(*layout.shape)
    if reading.parts[0].values.ndim == 2:
        each = "column" if layout.axis else "row"
        size += ", row by row" if layout.order == "C" else ", column by column"
    listed = f"Labels: {', '.join(labels)}." if labels else "It has no labels."
    understood = f"Each {each} of {name} is an image of {size}. {mapped} {listed}"
    remark = NO_PICTURES.format(name) if is_guess and not layout.like_pictures else ""
    source = ArraySource(variables, readings, reading)
    return Album(images, (), labels, understood, skipped, remark=remark, source=source)


def exported_album(variables: Sequence[Variable]) -> Album | None:
    """A file that the app has written is never guessed at."""
    arrays = {variable.name: variable.values for variable in variables}
    if "format_version" not in arrays or "images" not in arrays:
        return None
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
        labels = {
            name: labelling.as_label(v, count, exact=True) for name, v in arrays.items() if v.ndim
        }
    except (ValueError, TypeError, LookupError) as error:
        raise damaged("The exported set") from error
    understood = "This is an exported set, and it opens as it was saved."
    return Album(images, traits.files, labels, understood, [], traits)
