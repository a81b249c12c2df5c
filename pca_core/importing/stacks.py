"""From one reading of a file's variables to an album."""

import re
from collections.abc import Sequence

import numpy as np

from pca_core import checks
from pca_core.errors import InputError
from pca_core.images.archives import damaged
from pca_core.images.dataset import Traits
from pca_core.importing import labels as labelling
from pca_core.importing import limits
from pca_core.importing.album import Album, ArraySource
from pca_core.importing.grey_levels import grey_levels
from pca_core.importing.layouts import is_one_picture
from pca_core.importing.matching import labels_of
from pca_core.importing.people import decided
from pca_core.importing.readings import Reading
from pca_core.importing.subjects import one_spelling
from pca_core.importing.variables import Variable
from pca_core.stored import FORMAT_VERSIONS

NO_PICTURES = "No way of reading {} looks like pictures."
REPEATED = re.compile(r"\.\d+$")  # as pandas and R tell equal names apart: Ada, Ada.1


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
    if is_guess and not layout.like_pictures and is_one_picture(values := reading.parts[0].values):
        size = "{} × {}".format(*values.shape)
        raise InputError(
            f"{name} is one picture of {size}, and PCA needs at least 2. Save all of them as one "
            "stack, as numpy.stack(pictures) makes it."
        )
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
    header = reading.parts[0].header if layout.axis and len(reading.parts) == 1 else ()
    is_settled = "subject" in labels and any(labelling.is_called_people(v.name) for v in variables)
    if header and "subject" not in labels:
        names = one_spelling([REPEATED.sub("", name) for name in header])
        labels = {"subject": np.array(names), **labels}
        is_settled = 2 * len(set(names)) <= len(names)
        understood = understood.replace(listed, "Its header says who is who.")
    album = Album(images, header, labels, understood, skipped, remark=remark, source=source)
    return decided(album, is_settled)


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
    return decided(Album(images, traits.files, labels, understood, [], traits), is_settled=True)
