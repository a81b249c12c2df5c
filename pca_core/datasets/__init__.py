"""This package lists the built-in data sets, and loads them by name."""

from collections.abc import Callable
from dataclasses import dataclass

from pca_core.datasets import (
    aligned,
    copies,
    digits,
    london,
    mnist,
    olivetti,
    orl,
    relit,
    varied,
    yale,
    yale_b,
)
from pca_core.datasets.published import Published
from pca_core.images.dataset import Dataset
from pca_core.runtime.cache import shared


@dataclass(frozen=True)
class BuiltIn:
    title: str
    source: Callable[[], Dataset] | Published
    shape: tuple[int, ...]
    labels: tuple[str, ...]
    good_for: str
    credit: str
    terms: str
    changes: str = ""  # how its images were made from the credited ones
    simulated_labels: tuple[str, ...] = ()
    may_be_published: bool = True
    # The heights at which the app offers a set that is too large to fit quickly, default first.
    reduced_heights: tuple[int, ...] = ()


ORL_CREDIT = "The ORL Database of Faces, AT&T Laboratories Cambridge (Samaria and Harter, 1994)."
REPAIRED = "A repaired copy: 342 of 4.1 million pixels differ from the original, by 3 grey levels."
ORL_TERMS = "Give credit to AT&T Laboratories Cambridge."
BUNDLED_TERMS = f"{ORL_TERMS} {REPAIRED}"
LONDON_CREDIT = "The Face Research Lab London Set (DeBruine and Jones, 2017), CC BY 4.0."
LONDON_TERMS = (
    "Give credit. The people signed consent to the use of their images, altered or not, in lab "
    "and web studies and to illustrate research. Their labels are self-reported."
)

BUILT_IN = {
    "orl": BuiltIn(
        "ORL faces",
        orl.load,
        (400, *orl.SIZE),
        ("subject",),
        "The classic: how few eigenfaces a face needs.",
        ORL_CREDIT,
        BUNDLED_TERMS,
    ),
    "orl-relit": BuiltIn(
        "ORL, simulated lights",
        relit.load,
        (400, *orl.SIZE),
        ("subject", "lighting"),
        "Light takes over the first eigenfaces.",
        f"{ORL_CREDIT} The lighting is simulated.",
        BUNDLED_TERMS,
        simulated_labels=("lighting",),
    ),
    "orl-aligned": BuiltIn(
        "ORL, aligned",
        aligned.load,
        (800, *aligned.FRAME.size),
        ("subject",),
        "Aligned faces need fewer eigenfaces.",
        ORL_CREDIT,
        BUNDLED_TERMS,
        changes="They are aligned, and then mirrored.",
    ),
    "orl-varied": BuiltIn(
        "ORL, varied",
        varied.load,
        (800 * (1 + varied.COPIES), *aligned.FRAME.size),
        ("subject",),
        "The best basis for your own face.",
        ORL_CREDIT,
        BUNDLED_TERMS,
        changes="They are aligned and mirrored. All but the first 800 are derived copies, "
        "bent at random.",
    ),
    "london": BuiltIn(
        "London faces",
        london.PUBLISHED,
        (london.COUNT, london.SIDE, london.SIDE, 3),
        london.LABELS,
        "102 people in colour, neutral and smiling.",
        f"{LONDON_CREDIT} Shrunk.",
        LONDON_TERMS,
    ),
    "london-aligned": BuiltIn(
        "London, aligned",
        london.ALIGNED,
        (copies.EACH * london.COUNT, *aligned.FRAME.size, 3),
        london.LABELS,
        "It gives eigenfaces in colour, and a direction for the smile.",
        f"{LONDON_CREDIT} Aligned.",
        LONDON_TERMS,
        changes=f"All but the first {london.COUNT} are derived copies: mirrored, "
        "slightly moved, or under simulated light.",
    ),
    "yale": BuiltIn(
        "Yale faces",
        yale.PUBLISHED,
        (yale.COUNT, *yale.SIZE),
        ("subject", "lighting", "condition"),
        "It has real lamps, and repeated photos that lower the rank.",
        "The Yale Face Database (Belhumeur, Hespanha and Kriegman, 1997).",
        "For research use; not to be redistributed within a larger database.",
        may_be_published=False,
    ),
    "yale-b": BuiltIn(
        "Extended Yale B",
        yale_b.PUBLISHED,
        (yale_b.COUNT, *yale_b.SIZE),
        ("subject", "lighting", "azimuth", "elevation"),
        "Light changes a photo more than identity does.",
        "The Extended Yale Face Database B (Georghiades, Belhumeur and Kriegman, 2001; "
        "Lee, Ho and Kriegman, 2005).",
        "For research use.",
        may_be_published=False,
        reduced_heights=(64, 32, 48, 96, 128),
    ),
    "olivetti": BuiltIn(
        "Olivetti faces",
        olivetti.PUBLISHED,
        (400, olivetti.SIDE, olivetti.SIDE),
        ("subject",),
        "The faces of scikit-learn’s examples.",
        ORL_CREDIT,
        ORL_TERMS,
    ),
    "mnist": BuiltIn(
        "MNIST digits",
        mnist.PUBLISHED,
        (mnist.COUNT, mnist.SIDE, mnist.SIDE),
        ("digit",),
        "Many more images than pixels.",
        "The MNIST database of handwritten digits (LeCun, Cortes and Burges).",
        "CC BY-SA 3.0.",
    ),
    "digits": BuiltIn(
        "Small digits",
        digits.load,
        (1797, 8, 8),
        ("digit",),
        "These are so small that you can see every pixel.",
        "Optical Recognition of Handwritten Digits (Alpaydin and Kaynak, 1998), "
        "with its values from 0 to 16 stretched to 255.",
        "Ships with scikit-learn.",
    ),
}


def is_here(name: str) -> bool:
    source = BUILT_IN[name].source
    return not isinstance(source, Published) or source.is_here()


def load_built_in(name: str) -> Dataset:
    source = BUILT_IN[name].source
    return source.load() if isinstance(source, Published) else source()


cached_dataset = shared.remember(load_built_in)
