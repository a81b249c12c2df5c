"""The three answers over ten choices of strangers, the bench's speed, and leave-one-out figures."""

import time

import numpy as np
import skimage.data
from PIL import Image
from sklearn.decomposition import PCA
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline

from pca_core import Dataset, InputError, enrol, load_dataset
from pca_core.arrays import Array, Floats, Pixels
from pca_core.recognition import bench, splits
from pca_core.recognition.matching import Method
from pca_core.recognition.non_faces import patches

THINGS = "brick grass gravel coffee chelsea rocket moon coins text page clock hubble_deep_field"
GALLERIES = [(2, 5), (5, 5), (10, 5), (30, 5), (10, 1), (30, 1)]  # people, and photos of each
RATES = ("Enrolled are known", "Strangers are not", "Strangers are faces", "Things are not")


def other_things(size: tuple[int, ...] = (112, 92)) -> Pixels:
    """40 patches from each of twelve of scikit-image's photos."""
    photos = (Image.fromarray(getattr(skimage.data, name)()) for name in THINGS.split())
    return np.concatenate(
        [patches(np.array(photo.convert("L")), size, 40, i) for i, photo in enumerate(photos)]
    )


def stranger_choices() -> list[Array]:
    """People 31 to 40, and ten draws that played no part in choosing the calibration."""
    draws = [np.random.default_rng(200 + seed).permutation(40)[:10] + 1 for seed in range(10)]
    return [np.arange(31, 41), *draws]


def open_set_rates(orl: Dataset, strangers: Array, things: Pixels) -> list[float]:
    subjects = orl.labels["subject"]
    first = splits.by_photo(orl).enrolled
    outside = np.isin(subjects, strangers)
    recogniser = enrol(orl.images[first & ~outside], subjects[first & ~outside])
    verdicts = recogniser.judge(orl.images)
    return [
        float(np.mean(verdicts[~first & ~outside] == "known")),
        float(np.mean(verdicts[outside] != "known")),
        float(np.mean(verdicts[outside] != "not a face")),
        float(np.mean(recogniser.judge(things) == "not a face")),
    ]


def gallery_rates(orl: Dataset, people: int, photos: int, step: int = 1) -> Floats:
    """Over ten draws of people: their other photos known, and every `step`-th stranger refused."""
    subjects = orl.labels["subject"]
    first = np.arange(400) % 10 < photos
    rates = []
    for seed in range(10):
        inside = np.isin(subjects, np.random.default_rng(300 + seed).permutation(40)[:people] + 1)
        judge = enrol(orl.images[inside & first], subjects[inside & first]).judge
        own = orl.images[inside & ~first]
        strangers = orl.images[~inside][seed % step :: step]
        rates.append([np.mean(judge(own) == "known"), np.mean(judge(strangers) != "known")])
    return np.mean(rates, axis=0)


def three_answers(orl: Dataset) -> None:
    things = other_things()
    rates = 100 * np.array([open_set_rates(orl, choice, things) for choice in stranger_choices()])
    for name, (fixed, *drawn) in zip(RATES, rates.T, strict=True):
        spread = f"{min(drawn):.0f} to {max(drawn):.0f}, mean {np.mean(drawn):.0f}"
        print(f"{name}: {fixed:.0f} % with strangers 31-40; over ten draws {spread}")


def speed(orl: Dataset) -> None:
    split = splits.by_photo(orl)
    subjects = orl.labels["subject"]
    rows = orl.images.reshape(400, -1)
    start = time.perf_counter()
    ours = bench.trial(orl.images, subjects, split).curve(Method())
    middle = time.perf_counter()
    theirs = []
    for k in range(2, 101, 2):
        pipeline = make_pipeline(PCA(k, random_state=0), KNeighborsClassifier(1))
        pipeline.fit(rows[split.enrolled], subjects[split.enrolled])
        theirs.append(pipeline.score(rows[split.tested], subjects[split.tested]))
    fast = middle - start
    slow = time.perf_counter() - middle
    print(f"Curve: {fast:.2f} s for 100 values of k, against {slow:.1f} s for 50", end="")
    print(f" ({slow / fast:.0f} times); largest gap {np.abs(ours[1::2] - theirs).max():.1%}")


def leave_one_out(dataset: Dataset, published: dict[tuple[Method, int], int]) -> None:
    """A new fit for each photo. Twins stay in, as they did for the reference figures."""
    n = len(dataset.images)
    errors = dict.fromkeys(published, 0)
    for left_out in np.eye(n, dtype=bool):
        split = splits.Split(~left_out, left_out)
        trial = bench.trial(dataset.images, dataset.labels["subject"], split)
        for method, k in published:
            errors[method, k] += trial.accuracy(method, k) == 0
    for (method, k), count in errors.items():
        print(
            f"{dataset.name}, k = {k}, {method}: {count} errors; reference {published[method, k]}"
        )


if __name__ == "__main__":
    faces = load_dataset("orl")
    three_answers(faces)
    for size in [(1, 5), (2, 1), (3, 1), (5, 1), *GALLERIES]:
        print(
            "{} people, {} each: {:.0%} known, {:.0%} refused".format(
                *size, *gallery_rates(faces, *size)
            )
        )
    speed(faces)
    leave_one_out(faces, {(Method(), 30): 7})
    try:
        references = {(Method(), 30): 37, (Method(skip=3), 30): 31, (Method(fisher=True), 50): 5}
        leave_one_out(load_dataset("yale"), references)
    except InputError as error:
        print(error)
