"""Load MNIST's 60,000 training digits, and its 10,000 test digits for the lesson."""

import gzip
import hashlib
import math
import struct
from functools import partial

import numpy as np

from pca_core.arrays import Pixels
from pca_core.datasets.published import File, PartlyThereError, Published
from pca_core.images.archives import Member
from pca_core.images.dataset import Dataset, Traits

COUNT = 60_000
TEST_COUNT = 10_000
SIDE = 28
MIRROR = "https://ossci-datasets.s3.amazonaws.com/mnist/"
LABEL_DIGEST = "1feba77c54802fa5339a11837ea4b2866434b83314ec45192930f1df69120c13"
TEST_LABEL_DIGEST = "ddeff807876a9661a1110d45c266c86239a3a1b7d37da0c3716a7a683c852ff5"


def _parse(part: str, count: int, label_digest: str, members: list[Member]) -> Dataset:
    images = _find(members, (count, SIDE, SIDE))
    digits = _find(members, (count,))
    if images is None and digits is None:
        raise ValueError(f"the {count:,} {part} images and labels are missing")
    if images is None or digits is None:
        what = "images" if images is None else "labels"
        raise PartlyThereError(f"the {count:,} {part} {what} are missing")
    if hashlib.sha256(digits.data).hexdigest() != label_digest:
        raise ValueError("the labels differ from the published ones")
    return Dataset("mnist", images, {"digit": digits.astype(int)}, traits=Traits(noun="digit"))


def _find(members: list[Member], shape: tuple[int, ...]) -> Pixels | None:
    """Return the IDX file that holds bytes of this shape, whether gzipped or not."""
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
    return None


def _file(stem: str, idx: str, md5: str) -> File:
    name = f"{stem}-{idx}-ubyte"
    unpacked = (name, f"{stem}.{idx}-ubyte")
    return File(f"{name}.gz", (f"{MIRROR}{name}.gz",), f"md5:{md5}", unpacked)


TEST = Published(
    "MNIST’s test set",
    (
        _file("t10k-images", "idx3", "9fb629c4189551a2d022fa330f9573f3"),
        _file("t10k-labels", "idx1", "ec29112dd5afa0611ce80d1b7f02629c"),
    ),
    partial(_parse, "test", TEST_COUNT, TEST_LABEL_DIGEST),
    "6d87418db22cc8025d05968bec9bd5c3932904b23485740db143a061a2c9d161",
)
PUBLISHED = Published(
    "MNIST",
    (
        _file("train-images", "idx3", "f68b3c2dcbeaaa9fbdd348bbdeb94873"),
        _file("train-labels", "idx1", "d53e105ee54ea40749a09fcbcd1e9432"),
    ),
    partial(_parse, "training", COUNT, LABEL_DIGEST),
    "741c988805d008ac6e4c904b69001ba184c24b2c540a4ef403f4c71b676cf757",
    extras=(TEST,),
)
