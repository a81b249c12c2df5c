"""Measure how well and how quickly a photo is aligned."""

import io

import numpy as np
from PIL import Image
from skimage.metrics import structural_similarity

from benchmarks.photo import phone_photo
from benchmarks.report import table, take_turns
from pca_core import NoFaceError, align, fit, load_dataset, load_photo
from pca_core.arrays import Pixels
from pca_core.faces.alignment import frame_of
from pca_core.faces.scene import paste
from pca_core.images.placement import Placement, whole
from pca_core.images.tone import unaligned


def scenes(photos: Pixels) -> list[tuple[Pixels, Placement]]:
    """Each photo off centre in a frame of 1200 x 900, at 0.6 to 2 times its size, tilted."""
    random = np.random.default_rng(0)
    places = random.uniform([350, 300, 0.6 * 320, -15], [850, 600, 2 * 320, 15], (len(photos), 4))
    targets = [Placement(*place) for place in places]
    return [(paste(p, t, (900, 1200)), t) for p, t in zip(photos, targets, strict=True)]


def quality() -> list[tuple[str, str]]:
    yale, basis = load_dataset("yale"), load_dataset("orl-aligned")
    model = fit(basis.images)
    usual = frame_of(yale).face
    crops, squeezed = [], []
    for scene, target in scenes(yale.images):
        squeezed.append(unaligned(scene, frame_of(basis)).shown)
        try:
            face = align(scene, basis)
        except NoFaceError:
            continue
        # Yale's heads lie up to half a face from their usual place; farther off is something else.
        expected = usual.carried(whole(yale.images[0]), target)
        if abs(complex(*face.centre) - expected.centre) < 0.75 * expected.width:
            crops.append(face.image)

    def error(images: list[Pixels]) -> str:
        return f"{np.abs(images - model.reconstruct(model.project(images, 100))).mean():.1f}"

    rebuilt = model.reconstruct(model.project(crops)).clip(0, 255)
    similarity = [
        structural_similarity(crop.astype(float), copy, data_range=255)
        for crop, copy in zip(crops, rebuilt, strict=True)
    ]
    return [
        ("Faces found", f"{len(crops)} of {len(squeezed)}"),
        ("SSIM at full rank, median", f"{np.median(similarity):.3f}"),
        ("SSIM at full rank, 5th percentile", f"{np.percentile(similarity, 5):.3f}"),
        ("Mean absolute error at k = 100, aligned", error(crops)),
        ("The same, whole photo resized", error(squeezed)),
    ]


def speed() -> list[tuple[str, str]]:
    jpeg = phone_photo()
    basis = load_dataset("orl-aligned")
    ours, decoding = take_turns(
        7, lambda: align(load_photo(jpeg), basis), lambda: Image.open(io.BytesIO(jpeg)).load()
    )
    return [
        (f"Read and align 12 megapixels ({len(jpeg) / 1e6:.1f} MB)", f"{1000 * ours:.0f} ms"),
        ("Decode them in full", f"{1000 * decoding:.0f} ms; ratio {ours / decoding:.1f}"),
    ]


if __name__ == "__main__":
    table(["What", "Result"], [*speed(), *quality()])
