"""MNIST's 60,000 training digits."""

import gzip
import hashlib
import math
import struct

import numpy as np

from pca_core.archives import Member
from pca_core.arrays import Pixels
from pca_core.dataset import Dataset, Traits
from pca_core.datasets.published import File, Published

COUNT, SIDE = 60_000, 28
MIRROR = "https://ossci-datasets.s3.amazonaws.com/mnist/"
LABEL_DIGEST = "1feba77c54802fa5339a11837ea4b2866434b83314ec45192930f1df69120c13"


def _parse(members: list[Member]) -> Dataset:
    images = _find(members, (COUNT, SIDE, SIDE), "images")
    digits = _find(members, (COUNT,), "labels")
    if hashlib.sha256(digits.data).hexdigest() != LABEL_DIGEST:
        raise ValueError("the labels differ from the published ones")
    return Dataset("mnist", images, {"digit": digits.astype(int)}, traits=Traits(noun="digit"))


def _find(members: list[Member], shape: tuple[int, ...], what: str) -> Pixels:
    """The IDX file that holds bytes of this shape, whether gzipped or not."""
    header = struct.pack(f">2x2B{len(shape)}I", 8, len(shape), *shape)
    for member in members:
        with member.open() as stream:
            zipped = stream.read(2) == b"\x1f\x8b"
            stream.seek(0)
            file = gzip.GzipFile(fileobj=stream) if zipped else stream
            if file.read(len(header)) == header:
                values = file.read(math.prod(shape))
                if len(values) < math.prod(shape):
                    raise EOFError
                return np.frombuffer(values, np.uint8).reshape(shape)
    raise ValueError(f"the {COUNT:,} training {what} are missing")


def _file(kind: str, idx: str, md5: str) -> File:
    name = f"train-{kind}-{idx}-ubyte"
    unpacked = (name, f"train-{kind}.{idx}-ubyte")
    return File(f"{name}.gz", (f"{MIRROR}{name}.gz",), f"md5:{md5}", unpacked)


PUBLISHED = Published(
    "MNIST",
    (
        _file("images", "idx3", "f68b3c2dcbeaaa9fbdd348bbdeb94873"),
        _file("labels", "idx1", "d53e105ee54ea40749a09fcbcd1e9432"),
    ),
    _parse,
    "741c988805d008ac6e4c904b69001ba184c24b2c540a4ef403f4c71b676cf757",
)
