"""Pack the constants and data of `pca_core.faces` for the browser's `js/finder/`."""

from dataclasses import astuple
from types import ModuleType
from xml.etree import ElementTree

from pages.browser.encoding import text_of
from pages.server.payloads import Payload
from pca_core.faces import detector, finder, refiner
from pca_core.images import tone
from pca_core.images.placement import OVAL, Frame
from pca_core.runtime.cache import shared


@shared.remember
def payload() -> Payload:
    return Payload.of(knowledge(), private=False)


def knowledge() -> dict[str, object]:
    learnt = finder.refiner()
    modules = (detector, finder, refiner)
    return {
        **{module.__name__.rpartition(".")[2]: _constants(module) for module in modules},
        "cascade": _cascade(detector.cascade_xml()),
        "mean": text_of(learnt.mean.astype("<f4")),
        "eigenfaces": text_of(learnt.eigenfaces.astype("<f4")),
    }


def frame(original: Frame, size: tuple[int, int] | None = None) -> dict[str, object]:
    """Describe a set's frame for the browser, at the size of the pictures on screen."""
    height, width = size or original.size
    x, y, across, angle = astuple(original.face)
    scale = width / original.size[1]
    face = [scale * x, height / original.size[0] * y, scale * across, angle]
    limits = {"leastContrast": tone.LEAST_CONTRAST, "mostBalance": tone.MOST_BALANCE}
    return {**vars(original), "height": height, "width": width, "face": face, "oval": OVAL} | limits


def _constants(module: ModuleType) -> dict[str, object]:
    named = {name: value for name, value in vars(module).items() if name.isupper()}
    return {
        name: frame(value) if isinstance(value, Frame) else value
        for name, value in named.items()
        if isinstance(value, int | float | tuple | Frame)
    }


def _cascade(xml: str) -> dict[str, object]:
    """Turn OpenCV's cascade file into lists of numbers, with its authors' notice."""
    root = ElementTree.fromstring(xml)

    def numbers(element: ElementTree.Element, name: str = ".") -> list[float]:
        return [float(f"{float(word):.9g}") for word in (element.findtext(name) or "").split()]

    def trees(stage: ElementTree.Element) -> list[list[list[float]]]:
        each = stage.findall("weakClassifiers/_")
        return [[numbers(tree, "internalNodes"), numbers(tree, "leafValues")] for tree in each]

    stages, features = (root.findall(f"cascade/{name}/_") for name in ("stages", "features"))
    return {
        "notice": xml.partition("<!--")[2].partition("-->")[0],
        "side": numbers(root, "cascade/width")[0],
        "stages": [[*numbers(stage, "stageThreshold"), trees(stage)] for stage in stages],
        "features": [list(map(numbers, feature.findall("rects/_"))) for feature in features],
    }
