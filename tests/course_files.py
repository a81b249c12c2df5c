"""Lay out files as courses hand them out, made from the bundled faces and digits."""

import h5py
import numpy as np
from scipy.io import savemat

from pca_core.images.resize import shrink_pixels


def flat(images, order):
    return (images if order == "C" else images.swapaxes(1, 2)).reshape(len(images), -1)


def cells(items):
    array = np.empty((1, len(items)), object)
    for i, item in enumerate(items):
        array[0, i] = item
    return array


def save_7_3(path, **variables):
    """Save as MATLAB does: HDF5 behind its own header, with every array transposed."""
    with h5py.File(path, "w", userblock_size=512) as file:

        def write(name, value):
            if isinstance(value, str):
                file[name] = np.array([[ord(letter)] for letter in value], np.uint16)
                file[name].attrs["MATLAB_class"] = np.bytes_("char")
            elif value.dtype == object:
                inner = [write(f"#refs#/{name}{i}", item).ref for i, item in enumerate(value.flat)]
                file[name] = np.array(inner, h5py.ref_dtype)[:, None]
            else:
                file.create_dataset(name, data=value.T, compression="gzip")
            return file[name]

        for name, value in variables.items():
            write(name, value)
    with path.open("r+b") as file:
        file.write(b"MATLAB 7.3 MAT-file".ljust(124) + b"\0\2IM")


def table(path, rows, head=None, separator=","):
    lines = [separator.join(map(str, row)) for row in ([head] if head else []) + list(rows)]
    path.write_text("\n".join(lines) + "\n", "utf-8")


def face_mat(path, faces, who):
    images = shrink_pixels(faces, (56, 46))
    savemat(path, {"X": flat(images, "F").T, "l": who[None]}, do_compression=True)
    return images, who


def yale_mat(path, faces, who):
    images = shrink_pixels(faces, (32, 32))
    noisy = flat(images, "F") + np.random.default_rng(0).normal(0, 20, (len(who), 1024))
    savemat(path, {"fea_noisy": noisy, "fea": flat(images, "F"), "gnd": 1.0 * who[:, None]})
    return images, who


def unit_rows_mat(path, faces, who):
    rows = flat(shrink_pixels(faces, (32, 32)), "F").astype(float)
    rows /= np.linalg.norm(rows, axis=1, keepdims=True)
    save_7_3(path, fea=rows, gnd=1.0 * who[:, None])
    return rows.reshape(-1, 32, 32).swapaxes(1, 2), who


def side_lit_npy(path, faces, _):
    images = (shrink_pixels(faces, (32, 32)) * np.linspace(0.1, 1, 32)).astype(np.uint8)
    np.save(path, flat(images, "F"))
    return images, None


def negative_mat(path, faces, _):
    images = shrink_pixels(faces, (15, 15)) - 127.5
    savemat(path, {"X": flat(images, "F")})
    return images, None


def counted_mat(path, faces, who):
    images = shrink_pixels(faces, (48, 42))
    counts = np.bincount(who)[None, 1:]
    savemat(path, {"faces": 1.0 * flat(images, "F").T, "n": 48, "m": 42, "nfaces": counts})
    return images, who


def cells_mat(path, faces, who, save=lambda path, **variables: savemat(path, variables)):
    stacks = [np.moveaxis(faces[who == person], 0, 2) for person in np.unique(who)]
    save(path, facedat=cells(stacks), dirnames=cells([f"1{p}" for p in "abcdef"[: who.max()]]))
    return faces, np.array(["", "1a", "1b", "1c", "1d", "1e", "1f"])[who]


def cells_7_3_mat(path, faces, who):
    return cells_mat(path, faces, who, save_7_3)


def struct_mat(path, faces, who):
    savemat(path, {"data": {"pictures": np.moveaxis(faces, 0, 2), "whose": who}})
    return faces, who


def parts_npz(path, faces, who):
    rows = flat(faces, "C")
    np.savez(path, testX=rows[40:], testY=who[40:], trainX=rows[:40], trainY=who[:40])
    return faces, who


def last_axis_npy(path, faces, _):
    np.save(path, np.moveaxis(faces, 0, 2))
    return faces, None


def channels_first_npz(path, faces, who):
    np.savez(path, x=faces[:, None] / 255, onehot=np.eye(who.max() + 1)[who])
    return faces, who


def label_first_csv(path, faces, who):
    images = shrink_pixels(faces, (28, 28))
    table(path, np.c_[who, flat(images, "C")])
    return images, who


def index_and_label_last_csv(path, faces, who):
    images = shrink_pixels(faces, (28, 23))
    table(path, np.c_[range(len(who)), flat(images, "F"), who], ["", *range(645)], ";")
    return images, who


def named_csv(path, faces, who):
    images, names = shrink_pixels(faces, (20, 16)) / 255, np.array(["", *"ÁBCDEF"])[who]
    rows = [[name, *row] for name, row in zip(names, flat(images, "C").round(5), strict=True)]
    table(path, rows, ["name", *(f"pixel{i}" for i in range(320))], "\t")
    return images, names


def packed_csv(path, faces, who):
    images = shrink_pixels(faces, (48, 48))
    fields = ['"' + " ".join(map(str, row)) + '"' for row in flat(images, "C")]
    table(
        path, zip(who, fields, ["Training"] * len(who), strict=True), ["emotion", "pixels", "Usage"]
    )
    return images, None


LAYOUTS = {
    name: make
    for name, make in globals().items()
    if name.endswith(("_mat", "_npy", "_npz", "_csv"))
}
