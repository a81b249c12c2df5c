"""Read the named arrays in NumPy's and MATLAB's files. Nothing is ever unpickled."""

import math
import struct
import zlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import IO, Any

import numpy as np
from numpy.lib import format as npy

from pca_core.arrays import Array
from pca_core.errors import InputError
from pca_core.images.archives import MAX_UNPACKED_BYTES, UNREADABLE, Member, damaged
from pca_core.images.photos import Claim
from pca_core.importing import limits

PICKLED = "It holds Python objects, which are unsafe to load. Save numbers or plain strings."
UNUSABLE = "It is {} that holds no images of one size, and no labels."
NEARLY_EMPTY = "It is a large sparse matrix with too few values to hold images."
NOT_MATLAB = "{} is not a MATLAB file of version 5 or later."
OCTAVE_START = b"# Created by Octave"
OCTAVE_TEXT = "{} is in Octave’s text format. In Octave, save it again with save('-v7', …)."
MANY_CELLS = 2**23  # more than one-hot labels have
LEAST_FILLED = 0.01  # handwritten digits fill a fifth of their pixels
COMPRESSED = 15  # the type of such an element in MATLAB's version 5
DEEPEST = 8  # of structs and cells within each other


@dataclass(frozen=True, eq=False)
class Variable:
    name: str
    file: PurePosixPath
    values: Array
    problem: str = ""  # why it has no values
    header: tuple[str, ...] = ()  # of a table's columns, if that says more than their places
    first_column: int = 1  # the place of its values in a table that began with an index
    folded: Mapping[str, Array] = field(
        default_factory=dict
    )  # see `array_axes`; the outer axis first


class Tally:
    """A tally adds up the memory that is about to be taken, and refuses too much."""

    def __init__(self, claim: Claim, most_values: float = math.inf) -> None:
        self._claim = claim
        self._most_values = most_values
        self.total = 0

    def check_shape(self, name: str, shape: Sequence[int]) -> None:
        """Refuse an array with too many values. Its header says so, before it is unpacked."""
        if (count := math.prod(shape)) > self._most_values:
            raise InputError(
                f"{name} has {count:,} values, and the limit is {self._most_values:,}."
            )

    def add(self, name: str, size: int) -> None:
        self.total += size
        if self.total > MAX_UNPACKED_BYTES:
            raise InputError(f"{name} passes the limit of 2 GB unpacked. Save fewer images.")
        self._claim(self.total)


def from_npy(member: Member, tally: Tally) -> list[Variable]:
    name = member.name
    try:
        with member.open() as stream:
            first = npy.read_magic(stream) == (1, 0)
            read = npy.read_array_header_1_0 if first else npy.read_array_header_2_0
            shape, _, dtype = read(stream)
            if dtype.hasobject:
                return [unusable(name, PICKLED)]
            if (size := math.prod(shape) * dtype.itemsize) > member.size:
                raise EOFError
            if len(shape) > 2:
                limits.check_count(name.name, shape[0])
            tally.check_shape(name.stem, shape)
            tally.add(name.name, size)
            stream.seek(0)
            return [Variable(name.stem, name, npy.read_array(stream, allow_pickle=False))]
    except InputError:
        raise
    except (*UNREADABLE, ValueError):
        return [unusable(name, str(damaged(name.name)))]


def from_mat(member: Member, tally: Tally) -> list[Variable]:
    from scipy.io import matlab

    try:
        with member.open() as stream:
            if stream.read(len(OCTAVE_START)) == OCTAVE_START:
                return [unusable(member.name, OCTAVE_TEXT.format(member.name.name))]
            if (version := matlab.matfile_version(stream)[0]) == 0:
                return [unusable(member.name, NOT_MATLAB.format(member.name.name))]
            stored = (_version_7_3 if version == 2 else _version_5)(stream, member.name.name, tally)
        return [
            Variable(inner, member.name, values, problem)
            for name, value in stored.items()
            if not name.startswith(("__", "#"))
            for inner, values, problem in _opened(name, value, tally)
        ]
    except InputError:
        raise
    except (
        *UNREADABLE,
        ValueError,
        TypeError,
        LookupError,
        RuntimeError,
        struct.error,
        matlab.MatReadError,
    ):
        return [unusable(member.name, str(damaged(member.name.name)))]


ARRAY_READERS = {".npy": from_npy, ".mat": from_mat}


def unusable(file: PurePosixPath, problem: str) -> Variable:
    """Return a variable without values, which stands for a file that cannot be used."""
    return Variable(file.stem, file, np.empty(0), problem)


def _version_5(stream: IO[bytes], name: str, tally: Tally) -> dict[str, Any]:
    from scipy.io import loadmat, whosmat

    # SciPy cannot say how large a compressed cell is, but each variable starts with its size.
    stream.seek(126)
    tag = struct.Struct("<II" if stream.read(2) == b"IM" else ">II")
    while head := stream.read(tag.size):
        (kind, size) = tag.unpack(head)
        start = stream.tell()
        if kind == COMPRESSED:
            head = zlib.decompressobj().decompress(stream.read(min(size, 4096)), tag.size)
        tally.add(name, tag.unpack(head)[1])
        stream.seek(start + size)
    stream.seek(0)
    for variable, shape, _ in whosmat(stream):
        tally.check_shape(variable, shape)
    stream.seek(0)
    return loadmat(stream)


def _version_7_3(stream: IO[bytes], name: str, tally: Tally) -> dict[str, Any]:
    """Read HDF5, which has every array transposed, into the forms that SciPy gives."""
    import h5py
    from scipy.sparse import csc_array

    def read(node: Any, depth: int = 0) -> Any:
        if depth > DEEPEST:
            return None
        if isinstance(node, h5py.Group):
            # Other links, like external storage below, would lead to files of this machine.
            own = [key for key in node if isinstance(node.get(key, getlink=True), h5py.HardLink)]
            inner = {key: read(node[key], depth + 1) for key in own if not key.startswith("#")}
            if "MATLAB_sparse" not in node.attrs or "data" not in inner:
                return inner
            shape = int(node.attrs["MATLAB_sparse"]), inner["jc"].size - 1
            return csc_array(tuple(inner[key].ravel() for key in ("data", "ir", "jc")), shape)
        if node.external or node.is_virtual or node.attrs.get("MATLAB_empty"):
            return None
        tally.check_shape(node.name.lstrip("/"), node.shape)
        tally.add(name, node.size * node.dtype.itemsize)
        values = np.asarray(node[()]).T
        if h5py.check_ref_dtype(node.dtype):
            return np.frompyfunc(lambda to: read(node.file[to], depth + 1), 1, 1)(values)
        if np.bytes_(node.attrs.get("MATLAB_class", "")) == b"char":
            return np.array(["".join(map(chr, row)) for row in np.atleast_2d(values)])
        return values

    with h5py.File(stream, "r") as file:
        return read(file)


def _opened(name: str, value: Any, tally: Tally) -> Iterator[tuple[str, Array, str]]:
    """Yield the plain arrays in a value, with structs taken apart and cells put together."""
    if hasattr(value, "toarray"):
        cells = math.prod(value.shape)
        if cells > MANY_CELLS and value.nnz < LEAST_FILLED * cells:
            yield name, np.empty(0), NEARLY_EMPTY
            return
        tally.check_shape(name, value.shape)
        tally.add(name, cells * value.dtype.itemsize)
        value = value.toarray()
    elif isinstance(value, np.ndarray) and value.dtype.names:
        value = {f: value[f].item() if value.size == 1 else value[f] for f in value.dtype.names}
    if isinstance(value, dict) and value:
        for key, inner in value.items():
            yield from _opened(f"{name}.{key}", inner, tally)
    elif not isinstance(value, np.ndarray):
        yield name, np.empty(0), UNUSABLE.format("a struct or an object")
    elif value.dtype != object:
        yield name, np.strings.strip(value) if value.dtype.kind == "U" else value, ""
    elif value.size == 1:
        yield from _opened(name, value.item(), tally)
    else:
        yield from _joined_cells(name, value)


def _joined_cells(name: str, cells: Array) -> Iterator[tuple[str, Array, str]]:
    """Join MATLAB cells that each hold a label, an image, or all the images of a person."""
    items = [np.asarray(cell) for cell in cells.ravel()]
    kinds = {item.dtype.kind for item in items}
    if kinds == {"U"} or (kinds <= set("biuf") and all(item.size == 1 for item in items)):
        yield name, np.array([item.flat[0] if item.size else "" for item in items]), ""
        return
    if items and kinds <= set("biuf") and all(item.ndim in (2, 3) for item in items):
        is_flat = items[0].ndim == 2 and max(items[0].shape) > 4 * min(items[0].shape)
        if is_flat:
            stacks = [item.T if item.shape[0] > item.shape[1] else item for item in items]
        else:
            stacks = [np.moveaxis(np.atleast_3d(item), 2, 0) for item in items]
        if len({stack.shape[1:] for stack in stacks}) == 1:
            yield name, np.concatenate(stacks), ""
            table = np.reshape([len(stack) for stack in stacks], cells.shape)
            counts = table.sum(axis=1) if min(cells.shape) > 1 else table.ravel()
            if counts.max() > 1:
                yield f"{name} cells", counts, ""
            return
    yield name, np.empty(0), UNUSABLE.format("a cell array")
