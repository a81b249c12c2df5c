"""Measure how well and how soon Your face rebuilds strangers, and from how much data."""

import tempfile
import time

import numpy as np
from playwright.sync_api import Browser, sync_playwright
from skimage.metrics import structural_similarity

from benchmarks.explore import HERE, slider_p95
from benchmarks.report import table
from pca_core import load_dataset
from pca_core.arrays import Array, Pixels, to_pixels
from pca_core.faces.alignment import frame_of
from pca_core.faces.finder import find_faces
from pca_core.images.placement import warp
from pca_core.images.tone import crop
from pca_core.runtime.fits import cached_model
from scripts.driving import PROJECTOR, launch, serve

BASES = [("orl-aligned", 200), ("orl-aligned", 400), ("orl-varied", 400), ("orl-varied", 800)]
BASIS_BYTES = """() => performance.getEntriesByType("resource")
  .filter(({ name }) => name.includes("/basis-"))
  .reduce((sum, { encodedBodySize }) => sum + encodedBodySize, 0)"""


def strangers() -> dict[str, Pixels]:
    """Return grey crops in the tone of the ORL sets."""
    frame = frame_of(load_dataset("orl-aligned"))
    yale = [warp(photo, find_faces(photo, 1)[0], frame) for photo in load_dataset("yale").images]
    crops = {
        "London": load_dataset("london-aligned").images[:102],
        "Yale": to_pixels(np.array(yale)),
    }
    return {
        name: np.array([crop(face, frame.face, frame) for face in faces])
        for name, faces in crops.items()
    }


def measured(faces: Pixels, rebuilt: Array) -> str:
    error = np.sqrt(np.square(faces - rebuilt).mean(axis=(1, 2))).mean()
    pairs = zip(faces, to_pixels(rebuilt), strict=True)
    return f"{error:.1f} and {np.mean([structural_similarity(*pair) for pair in pairs]):.2f}"


def quality() -> None:
    sources = strangers()
    rows = []
    for name, k in BASES:
        model = cached_model(load_dataset(name))
        cells = [measured(f, model.reconstruct(model.project(f, k))) for f in sources.values()]
        rows.append([name, k, *cells])
    table(["Basis", "k", *(f"{name}: error and SSIM" for name in sources)], rows)


def opening(browser: Browser, name: str, k: int) -> list[str]:
    """Start the app with an empty data folder, and open the page at once."""
    with browser.new_page(viewport=PROJECTOR) as page, tempfile.TemporaryDirectory() as empty:
        page.add_init_script(path=HERE / "stopwatch.js")
        page.add_init_script("performance.setResourceTimingBufferSize(1000)")
        start = time.perf_counter()
        with serve(env={"EIGENFACES_DATA": empty}) as server:
            page.goto(f"{server.url}/your-face?set={name}")
            page.wait_for_selector("[aria-label='Rebuilt portrait'][data-k]", timeout=120_000)
            seconds = time.perf_counter() - start
            page.wait_for_selector(f"[aria-label='Rebuilt portrait'][data-k='{k}']")
            page.wait_for_timeout(15_000)  # for the server to finish warming up
            megabytes = page.evaluate(BASIS_BYTES) / 1e6
            page.get_by_role("slider").first.press("End")
            page.wait_for_selector(".ef-portraits[aria-busy=false]", timeout=120_000)
            page.evaluate("latencies.length = 0")
            p95 = slider_p95(page, ours=True)
    return [name, f"{seconds:.1f} s", f"{megabytes:.1f} MB", f"{p95:.1f} ms"]


if __name__ == "__main__":
    with sync_playwright() as playwright, launch(playwright) as chromium:
        openings = [opening(chromium, "orl-varied", 400), opening(chromium, "orl-aligned", 200)]
    table(
        ["Basis", "From the command to the first portrait", "Basis fetched", "Slider, p95"],
        openings,
    )
    quality()
