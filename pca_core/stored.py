"""Write the stored formats, which `np.load` opens and which hold no pickles."""

import io
import zipfile
from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike

from pca_core.arrays import Array

FORMAT_VERSIONS = {2: 1, 3: 2}  # by the axes of one image: grey, and colour


def npz(arrays: Mapping[str, ArrayLike], image: Array, compressed: bool = False) -> bytes:
    # Not np.savez, which would take a label called "file" for its own argument.
    file = io.BytesIO()
    method = zipfile.ZIP_DEFLATED if compressed else zipfile.ZIP_STORED
    with zipfile.ZipFile(file, "w", method) as archive:
        for name, array in {**arrays, "format_version": FORMAT_VERSIONS[image.ndim]}.items():
            with archive.open(f"{name}.npy", "w", force_zip64=True) as member:
                np.save(member, array, allow_pickle=False)
    return file.getvalue()
