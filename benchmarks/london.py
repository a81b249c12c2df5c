"""Measure how well `london-aligned` rebuilds unseen people, in five folds by person."""

import re
from collections import defaultdict

import numpy as np
from playwright.sync_api import Route, sync_playwright
from skimage.color import rgb2lab
from skimage.metrics import structural_similarity

from benchmarks.explore import HERE, Traffic, slider_p95
from benchmarks.report import table
from pca_core import fit, load_dataset
from pca_core.arrays import Array, Floats, to_pixels
from pca_core.datasets.relit import shading
from pca_core.faces.alignment import frame_of
from pca_core.images.tone import cut
from scripts.driving import PROJECTOR, launch, serve

FOLDS = 5
K = 100
FEWEST = 9
SIDE_LIGHT = shading((1, -0.3, 0.7), (76, 64))[..., None]
LIGHTS: dict[str, Floats] = {  # simulated, as a factor for each channel or pixel
    "Studio": np.ones(3),
    "Warm": np.array([1.1, 0.92, 0.65]),
    "Cool": np.array([0.8, 0.95, 1.15]),
    "Dim": np.full(3, 0.4),
    "From the side": SIDE_LIGHT / SIDE_LIGHT.max(),
}


def quality() -> None:
    london = load_dataset("london-aligned", colour=True)
    frame = frame_of(london)
    folds = np.unique(london.labels["subject"], return_inverse=True)[1] % FOLDS
    oval = frame.oval()
    tested = london.originals
    results: dict[str, Array] = defaultdict(lambda: np.zeros((len(tested), 3)))

    def measured(own: Array, at_k: Array, full: Array) -> list[float]:
        lightness = [rgb2lab(to_pixels(image))[oval, 0].mean() for image in (own, at_k)]
        alike = structural_similarity(own, full.clip(0, 255), data_range=255, channel_axis=2)
        return [np.square(own - at_k).mean(), alike, abs(lightness[0] - lightness[1])]

    for fold in range(FOLDS):
        model = fit(london.images[folds != fold])
        places = tested[folds[tested] == fold]
        plain = london.images[places].astype(float)
        at_k, full = (model.reconstruct(model.project(plain, k)) for k in (K, None))
        results["The set's own crops"][places] = list(map(measured, plain, at_k, full))
        for name, light in LIGHTS.items():
            faces = [cut(to_pixels(image * light), frame.face, frame) for image in plain]
            matched = np.array([face.matched for face in faces])
            at_k, full = (model.reconstruct(model.project(matched, k)) for k in (K, None))
            for place, face, *pair in zip(places, faces, at_k, full, strict=True):
                results[name][place] = measured(face.own, *map(face.undone, pair))

    labels = london.labels["ethnicity"][tested]
    groups = [name for name in np.unique(labels) if np.sum(labels == name) >= 2 * FEWEST]
    rows = [
        [
            light,
            f"{np.median(values[:, 1]):.3f}",
            *(f"{np.sqrt(values[labels == name, 0].mean()):.2f}" for name in groups),
            f"{values[:, 2].max():.2f}",
        ]
        for light, values in results.items()
    ]
    table(["Light", "Median SSIM", *groups, "Largest miss in L*"], rows)


def speed() -> None:
    with sync_playwright() as playwright, serve() as server:
        page = launch(playwright).new_page(viewport=PROJECTOR)
        page.add_init_script(path=HERE / "stopwatch.js")
        traffic = Traffic(page)
        held = list[Route]()
        page.route(re.compile(r"basis-[1-9]"), lambda route: held.append(route))
        page.goto(f"{server.url}/?set=london-aligned")
        page.wait_for_selector("canvas[data-k='10']", timeout=120_000)
        first = traffic.take()
        page.unroute_all()
        page.get_by_role("slider").press("End")
        page.wait_for_selector("canvas[data-k='1223']", timeout=120_000)
        rows = [
            ("Data with only the first part of the basis let through", f"{first / 1e6:.2f} MB"),
            ("The rest", f"{traffic.take() / 1e6:.1f} MB"),
            ("Slider input to painted picture, p95", f"{slider_p95(page, ours=True):.1f} ms"),
        ]
    table(["What", "Result"], rows)


if __name__ == "__main__":
    quality()
    speed()
