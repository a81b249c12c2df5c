"""Measure the mirror on clips from Chromium's fake camera, and its face finder on photos."""

import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import astuple
from pathlib import Path

import cv2
import numpy as np
from playwright.sync_api import Page, Playwright, sync_playwright
from skimage import data

from benchmarks.align import scenes
from benchmarks.report import table
from pages.browser import finder_file
from pages.browser.encoding import jpeg_of, text_of
from pca_core import load_dataset, load_photo
from pca_core.arrays import Array, Pixels
from pca_core.datasets import aligned, london
from pca_core.faces.finder import find_faces
from pca_core.faces.scene import paste
from pca_core.images.archives import members_of
from pca_core.images.channels import in_colour, in_grey
from pca_core.images.placement import Placement
from pca_core.images.sheets import to_sheet
from pca_core.runtime.paths import data_folder
from scripts.driving import PROJECTOR, Server, launch, serve
from studies import clips
from studies.tracking import NEAR, david

PEOPLE = 10
FRAMES_EACH = 120
FIND = """async ([address, jpeg]) => {
  const { startFinder } = await ours("finder/remote.js");
  window.ask ??= await startFinder(address, new AbortController().signal);
  const file = await fetch(`data:image/jpeg;base64,${jpeg}`);
  const image = await createImageBitmap(await file.blob());
  const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
  context.drawImage(image, 0, 0);
  return ask("find", [context.getImageData(0, 0, image.width, image.height)]);
}"""
Rows = Iterator[tuple[str, str]]


@contextmanager
def mirror(playwright: Playwright, url: str, frames: Iterable[Pixels]) -> Iterator[Page]:
    with (
        tempfile.TemporaryDirectory() as folder,
        launch(playwright, *clips.fake_camera(Path(folder, "clip.y4m"), frames)) as browser,
    ):
        page = browser.new_page(viewport=PROJECTOR)
        page.add_init_script(path=clips.FRAME_READER)
        page.goto(url)
        page.wait_for_selector("canvas[data-k]", state="attached", timeout=120_000)
        page.evaluate("follow()")
        page.get_by_text("Mirror", exact=True).click()
        page.wait_for_function("followed.length > 20", timeout=120_000)
        page.wait_for_load_state("networkidle")
        page.wait_for_timeout(5000)  # for the rest of the basis
        yield page


def watched(page: Page, seconds: float) -> tuple[Array, Array]:
    """Watch the mirror, and return the number of each rebuilt frame and its placement, or NaN."""
    page.evaluate("followed.length = 0")
    page.wait_for_timeout(1000 * seconds)
    noted = page.evaluate("followed")
    return np.array([n for _, n, _ in noted]), np.array([f or [np.nan] * 4 for *_, f in noted])


def rate(page: Page, slowed: int, seconds: float = 8) -> str:
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": slowed})
    return f"{len(watched(page, seconds)[0]) / seconds:.1f}"


def london_photos(count: int) -> list[Pixels]:
    with members_of([data_folder() / file.name for file in london.ALIGNED.files]) as members:
        _, *photos = london.ALIGNED.needed(members).values()
        chosen = photos[:: len(photos) // count][:count]
        return [load_photo(photo.read(), colour=True)[::2, ::2].copy() for photo in chosen]


def on_london(playwright: Playwright, server: Server) -> Rows:
    people = [(photo, find_faces(photo, 1)[0]) for photo in london_photos(PEOPLE)]
    path = clips.drifting(FRAMES_EACH)
    for name in ("orl-aligned", "london-aligned"):
        frames = (frame for person in people for frame in clips.filmed(*person, path))
        with mirror(playwright, f"{server.url}/your-face?set={name}&k=100", frames) as page:
            numbers, found = watched(page, PEOPLE * FRAMES_EACH / clips.RATE)
            truth = np.array(list(map(astuple, path)))[numbers % FRAMES_EACH]
            near = np.linalg.norm((found - truth)[:, :2], axis=1) <= truth[:, 2] / 10
            yield f"{name}: drifting faces within a tenth of their width", f"{near.mean():.1%}"
            yield f"{name}: frames a second", rate(page, 1)
            yield "The same with the CPU slowed four times", rate(page, 4)

    still = clips.filmed(*people[0], [Placement(320, 240, 180)] * 28)
    with mirror(playwright, f"{server.url}/your-face?k=100", still) as page:
        found = watched(page, 5)[1]
        frame = aligned.FRAME
        corner = Placement(0, 0, 1)
        corners = np.array([corner.carried(frame.face, Placement(*f)).centre for f in found])
        wander = np.abs(corners - corners.mean()).max() * frame.face.width / 180
        yield "A still face: the crop’s corner strays by at most", f"{wander:.2f} pixels"


def on_david(playwright: Playwright, server: Server) -> Rows:
    frames, boxes = david(data_folder() / "David.zip")
    doubled = (in_colour(cv2.resize(frame, None, fx=2, fy=2)) for frame in frames)
    with mirror(playwright, f"{server.url}/your-face?set=orl-aligned&k=100", doubled) as page:
        numbers, found = watched(page, 2 * len(frames) / clips.RATE)
    truth = (boxes[:, :2] + boxes[:, 2:] / 2)[numbers]
    near = np.linalg.norm(found[:, :2] / 2 - truth, axis=1) <= NEAR
    yield f"David within {NEAR} pixels", f"{near.mean():.1%}"
    # He faces the camera where Python's finder, with all the time that it needs, finds him.
    waits = []
    for start in np.flatnonzero(~near & np.roll(near, 1)):
        gap = numbers[start : start + np.argmax(np.append(near[start:], True))]
        facing = [n for n in gap if _is_found(frames[n], boxes[n])]
        if facing:
            waits.append((gap[-1] + 1 - facing[0]) % len(frames) / clips.RATE)
    yield "Longest wait for him, once Python finds him again", f"{max(waits, default=0):.2f} s"


def as_visitors_get_it(playwright: Playwright, server: Server) -> Rows:
    """Measure the mirror on the David clip, at the k that the page opens on."""
    with members_of([data_folder() / "David.zip"]) as members:
        files = sorted((m for m in members if m.name.suffix == ".jpg"), key=lambda m: m.name)
        frames = [load_photo(file.read(), colour=True, size=(480, 640)) for file in files]
    for name, link in {"in colour": "", "in grey": "?rgb=0"}.items():
        with mirror(playwright, f"{server.url}/your-face{link}", frames) as page:
            whole_clip = len(frames) / clips.RATE
            rates = (rate(page, slowed, whole_clip) for slowed in (1, 4))
            yield f"David, {name}: frames a second, and slowed four times", " and ".join(rates)


def _is_found(frame: Pixels, box: Array) -> bool:
    centre = complex(*(box[:2] + box[2:] / 2))
    return any(abs(face.centre - centre) <= NEAR for face in find_faces(frame, 1))


def hard_cases() -> list[Pixels]:
    """Return photos whose faces are hard to find: tilted, turned, side-lit or crowded."""
    orl = load_dataset("orl").images
    portrait = in_grey(data.astronaut())
    turned = [
        paste(photo, Placement(520, 480, width, angle), (900, 1200))
        for photo, width in ((portrait, 600), (orl[94], 250))
        for angle in (-55, -30, 14, 45, 90, -90, 180)
    ]
    side_lit = [scene for scene, _ in scenes(load_dataset("orl-relit").images[::33])]
    group = to_sheet(orl[25:325:100], 3).repeat(3, axis=0).repeat(3, axis=1)
    group[:, 276:552] = paste(orl[125], Placement(138, 168, 270, 27), (336, 276))
    return [*turned, *side_lit, to_sheet(orl[:200:10], 5), group]


def on_stills(playwright: Playwright, server: Server) -> Rows:
    photos = [scene for scene, _ in scenes(load_dataset("yale").images[::3])] + london_photos(34)
    photos += list(david(data_folder() / "David.zip")[0][::16])
    photos += hard_cases()
    with launch(playwright) as browser:
        page = browser.new_page()
        page.add_init_script(path=clips.FRAME_READER)
        page.goto(f"{server.url}/your-face")
        page.wait_for_selector(".ef-photo-picker")
        same = []
        for jpeg in (jpeg_of(photo, 92) for photo in photos):
            found = page.evaluate(FIND, [finder_file.payload().offer(), text_of(jpeg)])
            for face in find_faces(load_photo(jpeg)):
                same.append(
                    any(abs(complex(x, y) - face.centre) < face.width / 10 for x, y, *_ in found)
                )
    yield f"Of Python’s {len(same)} faces in stills, the browser finds", f"{np.mean(same):.1%}"


if __name__ == "__main__":
    with sync_playwright() as playwright, serve() as server:
        named = {
            "london": on_london,
            "david": on_david,
            "default": as_visitors_get_it,
            "stills": on_stills,
        }
        parts = [named[name] for name in sys.argv[1:] or named]
        table(["What", "Result"], (row for part in parts for row in part(playwright, server)))
