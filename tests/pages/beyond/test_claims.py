"""Every sentence agrees with the numbers on the same screen, whatever the set and the settings."""

import re
from itertools import product

import numpy as np
import pytest

from pages.beyond.page import TOPICS, screen
from pages.view.choices import Choices, Control
from pca_core import Dataset
from pca_core.beyond import sample
from pca_core.datasets import cached_dataset
from pca_core.images.dataset import Traits
from pca_core.runtime.paths import PAGES
from tests.pages.views import said, walk

# A claim, and what must then hold of the numbers that the topic's pattern finds, in their order.
CLAIMS = {
    "outliers": (
        r"([\d.]+)° off|([\d.]+) to a (?:spoiled|clean)",
        {
            "stays nearer": lambda pca, robust, *_: robust < pca,
            "about as near": lambda pca, robust, *_: near(pca, robust, 1.1),
            "strays further": lambda pca, robust, *_: robust > pca,
            "less weight": lambda _, __, spoiled, clean: spoiled < clean,
            "keep their weight": lambda _, __, spoiled, clean: spoiled > clean - 0.07,
        },
    ),
    "robust": (
        r"error ([\d.]+) under|changes (\d+) %",
        {
            "nearer to the truth|more pixels alone": lambda pca, pursuit: pursuit < pca,
            "about as": lambda pca, pursuit: near(pca, pursuit, 3),
            "further from|changes more": lambda pca, pursuit: pursuit > pca,
        },
    ),
    "curved": (
        r"sorts (\d+) %|(\d+) components",
        {
            "a line does": lambda _, kernel: kernel >= 95,
            "separates most": lambda _, kernel: kernel >= 75,
            "do not separate": lambda _, kernel: kernel <= 75,
            "needs fewer": lambda pca, kernel: kernel < pca,
            "about as many": lambda pca, kernel: near(pca, kernel, 1),
            "even more": lambda pca, kernel: kernel > pca,
        },
    ),
    "tsne": (
        r"keeps (\d+) %",
        {
            "keeps more": lambda pca, tsne: tsne > pca,
            "about as many": lambda pca, tsne: near(pca, tsne, 2),
            "keeps fewer": lambda pca, tsne: tsne < pca,
        },
    ),
    "ica": (
        r"match (\d\.\d+)",
        {
            "makes it worse": lambda mixed, whitened, _: whitened < mixed,
            "changes it little": lambda mixed, whitened, _: near(mixed, whitened, 0.01),
            "improves it": lambda mixed, whitened, _: whitened > mixed,
            "hardly mixed": lambda mixed, *_: mixed >= 0.95,
            "separates them|keeps them apart": lambda *matches: matches[2] >= 0.95,
            "falls short": lambda *matches: matches[2] < 0.95,
        },
    ),
    "solvers": (
        r"\[([\d,]+) ms",
        {
            r"\*faster than": lambda *times: times[2] <= min(times[:2]),
            "about as fast": lambda *times: near(times[2], min(times[:2]), 2),
            "slower than": lambda *times: times[2] >= min(times[:2]),
        },
    ),
    "incremental": (
        r"([\d.]+)° off",
        {"very near": lambda _, last: last <= 2, "some way": lambda _, last: last >= 2},
    ),
    "repair": (
        r": error ([\d.]+)</figcaption",
        {
            "fills the gap better": lambda *errors: errors[3] < errors[2],
            "about as well": lambda *errors: near(errors[3], errors[2], 0.6),
            "does worse": lambda *errors: errors[3] > errors[2],
            "removes part": lambda *errors: errors[2] < errors[0],
            "hardly changes": lambda *errors: near(errors[2], errors[0], 0.6),
            "makes it worse": lambda *errors: errors[2] > errors[0],
        },
    ),
}
DRAWN = 5  # settings of each topic on each set, beside the default


def near(a, b, margin):
    return abs(a - b) <= max(0.11 * max(a, b), margin)


def opened(dataset, topic, **link):
    return screen(dataset, Choices({"topic": topic, **link}))


def check(dataset, topic, **link):
    text, (pattern, claims) = said(opened(dataset, topic, **link)), CLAIMS[topic]
    numbers = [float(m[m.lastindex].replace(",", "")) for m in re.finditer(pattern, text)]
    made = [claim for claim in claims if re.search(claim, text)]
    assert made, (link, text[-600:])
    assert all(claims[claim](*numbers) for claim in made), (link, made, numbers)
    return text


@pytest.mark.parametrize("topic", CLAIMS)
def test_every_claim_is_one_that_its_topic_can_make(topic):
    """A claim that has been reworded would otherwise go unchecked."""
    source = (PAGES / "beyond" / "topics" / f"{topic}.py").read_text("utf-8")
    phrases = [phrase for claim in CLAIMS[topic][1] for phrase in claim.split("|")]
    assert [phrase for phrase in phrases if phrase.removeprefix(r"\*") not in source] == []


@pytest.mark.slow
@pytest.mark.parametrize("topic", CLAIMS)
@pytest.mark.parametrize("name", ["orl-relit", "digits"])
def test_claims_follow_the_numbers(name, topic):
    dataset = cached_dataset(name)
    dataset = dataset.subset(np.arange(len(dataset.images)) < 60)
    controls = [c for c in walk(opened(dataset, topic)) if isinstance(c, Control)][1:]
    values = [c.options or map(str, range(c.limits[0], c.limits[1] + 1)) for c in controls]
    settings = np.random.default_rng(0).permutation(list(product(*values)))[:DRAWN].tolist()
    check(dataset, topic)
    for setting in settings:
        check(dataset, topic, **{c.name: v for c, v in zip(controls, setting, strict=True)})


@pytest.mark.slow
@pytest.mark.parametrize(
    ("topic", "link", "expected"),
    [
        ("robust", {}, "nearer to the truth"),
        ("outliers", {"spoiled": "10", "damage": "glare"}, "keep their weight"),
        ("ica", {"mixing": "0"}, "hardly mixed"),
        ("curved", {"shape": "turning"}, "upside-down copies"),
        ("incremental", {"batches": "20"}, "Every batch is in"),
    ],
)
def test_cases_on_orl(orl, topic, link, expected):
    assert expected in check(orl, topic, **link)


def test_projection_that_raises_the_error_is_called_worse(yale):
    assert "makes it worse" in check(yale, "repair", harm="20")


def test_a_double_exposure_of_two_like_faces_is_not_called_unmixed(yale):
    text = check(yale, "ica", sources="faces")
    assert "hardly mixed" not in text and "so alike" in text


def test_repair_says_how_many_directions_it_keeps(orl):
    text = check(orl, "repair", harm="40")
    assert f"keeping {re.search(r'best k = (.+?):', text)[1]} of the 2,576 directions" in text


def test_a_link_with_a_unit_and_no_topic_opens_scale(orl):
    assert "Height makes up 100.0 %" in said(screen(orl, Choices({"unit": "mm"})))


@pytest.mark.slow
@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("kind", ["black first", "rank 1", "two levels", "flat ones", "narrow"])
def test_a_degenerate_set_goes_through_every_experiment(orl, kind):
    rng = np.random.default_rng(len(kind))
    images = orl.images[rng.permutation(400)[:44], ::6, ::6].copy()
    if kind == "rank 1":
        images = np.arange(44)[:, None, None] * (images[0] // 50)
    elif kind == "two levels":
        images = 255 * (images > 150)
    elif kind == "narrow":
        images = images[:, :, 4:12]
    else:
        images[: 1 if kind == "black first" else 22] = (
            0 if kind == "black first" else np.arange(22)[:, None, None]
        )
    labels = {"subject": np.sort(rng.integers(0, 12, 44))}
    dataset = Dataset("own", images.astype(np.uint8), labels, traits=Traits(secret="x"))
    assert sample.is_enough(dataset) == (kind != "rank 1")
    if kind == "rank 1":
        assert "vary in at least 12 directions" in said(opened(dataset, "scale"))
        return
    others = [("curved", {"shape": "turning"}), ("ica", {"sources": "faces"})]
    others += [("whitening", {"whitened": "faces"}), ("robust", {"photos": "real"})]
    for topic, link in [*((topic, {}) for topic in TOPICS), *others]:
        text = re.sub("<img.*?>", "", said(opened(dataset, topic, **link)))
        assert not re.search(r"\b(nan|inf|identical)\b", text), (topic, link)


def test_whitening_keeps_a_colour_face_as_large_as_a_grey_one(tinted):
    text = said(screen(tinted, Choices({"topic": "whitening", "whitened": "faces"})))
    assert "at 11 × 9 pixels, in grey" in text  # 60 images and their mirror images allow no more
