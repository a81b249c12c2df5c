"""Make pictures of other things than faces, at the size of a set's faces."""

import numpy as np
from PIL import Image

from pca_core.arrays import Pixels, to_pixels
from pca_core.images.scikit_learn_files import sample_photo

CREDIT = (
    "The temple and the flower are scikit-learn’s sample photos, by the Flickr users "
    "danielbuechele and vultilion (CC BY 2.0), cropped."
)
PATCHES_EACH = 18


def patches(photo: Pixels, size: tuple[int, ...], count: int, seed: int = 0) -> Pixels:
    """Cut random parts out of a photo, from a quarter of it to all that fits, and resize them."""
    rng = np.random.default_rng(seed)
    (h, w) = size[:2]
    image = Image.fromarray(photo)
    scales = rng.uniform(0.25, 1, count) * min(image.height / h, image.width / w)
    corners = rng.uniform(size=(count, 2)) * (image.size - np.outer(scales, (w, h)))
    boxes = np.hstack([corners, corners + np.outer(scales, (w, h))])
    return np.array([image.resize((w, h), box=tuple(box)) for box in boxes])


def non_faces(size: tuple[int, ...]) -> tuple[Pixels, list[str]]:
    """Return pictures that are not faces, and what each shows."""
    mode = "RGB" if size[2:] else "L"
    temple, flower = (
        patches(np.array(sample_photo(name, mode)), size, PATCHES_EACH)
        for name in ("china.jpg", "flower.jpg")
    )
    y, x = np.indices(size)[0] / size[0], np.indices(size)[1] / size[1]
    made = {
        "Plain grey": np.full(size, 128),
        "A smooth slope": 255 * (x + y) / 2,
        "Noise": np.random.default_rng(0).uniform(0, 255, size),
        "Stripes": 128 + 100 * np.sin(30 * (x + y / 2)),
    }
    photos = np.stack([temple, flower], axis=1).reshape(-1, *size)
    names = ["Part of a temple photo", "Part of a flower photo"] * PATCHES_EACH
    images = np.concatenate([photos[:4], to_pixels(np.array(list(made.values()))), photos[4:]])
    return images, [*names[:4], *(f"{name} (made up)" for name in made), *names[4:]]
