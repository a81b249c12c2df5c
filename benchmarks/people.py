"""Time the choice of who is who among 5,000 photos, against the time to read them.

The photos are ORL's, each shifted and given noise of its own, in folders for training and testing.
"""

import statistics
import tempfile
import time
from pathlib import Path

import numpy as np
from PIL import Image

from pca_core import load_dataset
from pca_core.arrays import to_pixels
from pca_core.importing.propose.proposal import propose
from pca_core.importing.read.files import read_files

PHOTOS = 5_000
TURNS = 5
KINDS = {
    "PGM of 112 × 92": (".pgm", 1),
    "JPEG of 224 × 184": (".jpg", 2),
    "JPEG of 448 × 368": (".jpg", 4),
}


def write_photos(folder: Path, suffix: str, scale: int) -> None:
    faces = load_dataset("orl").images
    random = np.random.default_rng(0)
    for part in ("Training", "Testing"):
        (folder / part).mkdir()
    for index in range(PHOTOS):
        face = np.roll(faces[index % 400], random.integers(-3, 4, 2), axis=(0, 1))
        photo = Image.fromarray(to_pixels(face + random.normal(0, 6, face.shape)))
        part = "Testing" if index % 10 > 6 else "Training"
        name = f"subject{index % 400 // 10:02}_{index}{suffix}"
        photo.resize((92 * scale, 112 * scale)).save(folder / part / name)


def main() -> None:
    for kind, (suffix, scale) in KINDS.items():
        with tempfile.TemporaryDirectory() as folder:
            write_photos(Path(folder), suffix, scale)
            reading, choosing = [], []
            for _ in range(TURNS):
                start = time.perf_counter()
                contents = read_files([Path(folder)])
                reading.append(time.perf_counter() - start)
                people = propose(contents).who.people
                choosing.append(time.perf_counter() - start - reading[-1])
        read, chosen = statistics.median(reading), statistics.median(choosing)
        print(
            f"{kind}: reading {read:.2f} s, choosing {chosen:.2f} s ({chosen / read:.0%}); "
            f"{people.count if people else 0} people"
        )


if __name__ == "__main__":
    main()
