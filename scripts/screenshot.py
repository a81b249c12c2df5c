"""Retake the README's animation. It shows the bundled faces only."""

import io

from PIL import Image
from playwright.sync_api import sync_playwright

from scripts.driving import PROJECTOR, ROOT, launch, serve

KS = (0, 1, 2, 3, 5, 7, 10, 14, 20, 30, 45, 70, 100, 160, 250, 399)
SIZE = (880, 495)


def main() -> None:
    frames = []
    with sync_playwright() as playwright, serve() as server:
        page = launch(playwright).new_page(viewport=PROJECTOR)
        page.goto(f"{server.url}/?k=0", wait_until="networkidle")
        slider = page.get_by_role("slider")
        for before, k in zip((0, *KS), KS, strict=False):
            for _ in range(k - before):
                slider.press("ArrowRight")
            page.wait_for_selector(f"canvas[data-k='{k}']")
            slider.blur()
            shot = Image.open(io.BytesIO(page.screenshot()))
            frames.append(shot.resize(SIZE, Image.Resampling.LANCZOS))
    pauses = [900, *[300] * (len(KS) - 2), 1500]
    path = ROOT / "docs" / "explore.webp"
    frames[0].save(path, save_all=True, append_images=frames[1:], duration=pauses, quality=82)


if __name__ == "__main__":
    main()
