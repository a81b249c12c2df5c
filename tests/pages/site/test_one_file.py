"""Test Explore as one file: from a disk, in a sandboxed frame, and in a notebook."""

import html
import os
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from pages.site import one_file
from pca_core import InputError, explore, fit
from pca_core.exploring import ExplorePage
from pca_core.exports import excerpts
from pca_core.images.resize import shrink_pixels
from scripts.driving import PROJECTOR, ROOT, serve
from tests.course_files import flat
from tests.pages.actions import (
    colours,
    drawn,
    expect_k,
    numbers,
    picture,
    pixels,
    slider,
    wait_until,
)

pytestmark = pytest.mark.xdist_group("one-file")
SIGNS = {"Gallery": ".ef-tiles", "Scatter": ".ef-ring", "Error": ".ef-flag"}
NAME = "</script><img src=x onerror=a()>"
CELLS = [
    "from pca_core import explore, load_dataset\n"
    "explore(load_dataset('orl').images[:30, ::2, ::2], {'subject': [i // 10 for i in range(30)]})",
    "explore(load_dataset('digits').images[:99].reshape(99, 64), shape=(8, 8))",
]


@pytest.fixture
def offline(browser):
    """Open a page in which any request, script error or browser complaint fails the test."""
    faults = []
    with browser.new_page(viewport=PROJECTOR, offline=True) as page:
        page.on("request", lambda it: it.url.startswith("http") and faults.append(it.url))
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda it: it.type == "error" and faults.append(it.text))
        yield page
    assert not faults


def opened(page, file, tmp_path):
    file.save(tmp_path / "page.html")
    page.goto((tmp_path / "page.html").as_uri())
    return drawn(page)


def go_through_the_views(place):
    for view, sign in SIGNS.items():
        place.get_by_role("tab", name=view).click()
        expect(place.locator(sign).first).to_be_visible()


def test_from_a_disk(lab, offline, orl, orl_model):
    assert lab.stat().st_size <= 12e6
    offline.goto(f"{lab.as_uri()}?face=57&k=50")
    expect_k(offline, 50)
    exact = orl_model.reconstruct(orl_model.project(orl.images[57], 50)).clip(0, 255)
    assert np.abs(pixels(picture(offline)) - exact).max() <= 1
    assert (pixels(picture(offline, "Original")) == orl.images[57]).all()
    go_through_the_views(offline)
    expect(offline.locator("a:visible")).to_have_count(0)


def test_in_a_sandboxed_frame_with_save_figure(lab, offline, tmp_path):
    source = html.escape(lab.read_text("utf-8"))
    frame = f'sandbox="allow-scripts allow-downloads" srcdoc="{source}"'
    (tmp_path / "course.html").write_text(
        f"<iframe width=1000 height=700 {frame}></iframe>", "utf-8"
    )
    offline.goto((tmp_path / "course.html").as_uri())
    inside = offline.frame_locator("iframe")
    slider(inside).press("ArrowRight")
    expect_k(inside, 11)
    go_through_the_views(inside)
    with offline.expect_download() as download:
        inside.locator(".ef-error-curves").get_by_role("button", name="Save figure").click()
    assert np.asarray(Image.open(download.value.path()).convert("L")).std() > 10


def test_a_matrix_in_matlabs_order_whose_labels_stay_text(offline, orl, tmp_path):
    faces = shrink_pixels(orl.images[:20], (56, 46))
    labels = {"subject": np.repeat([NAME, "Bo"], 10), NAME: np.arange(20) % 2}
    page = opened(offline, explore(flat(faces, "F").T, labels, shape=(56, 46)), tmp_path)
    assert (pixels(picture(page, "Original")) == faces[0]).all()
    expect(page.locator(".ef-person")).to_contain_text(NAME)
    go_through_the_views(page)


def test_a_large_set_is_cut_and_keeps_the_numbers_of_the_whole_fit(
    offline, orl, tmp_path, monkeypatch
):
    monkeypatch.setattr(excerpts, "MOST_WEIGHTS", 80 * 399)
    monkeypatch.setattr(one_file, "MOST_BYTES", 2_000_000)
    file = ExplorePage(one_file.one_file(orl))
    assert len(file.html.encode()) <= 2_000_000
    page = opened(offline, file, tmp_path)
    expect(page.locator(".st-key-credit")).to_contain_text("of them, but is computed from all")
    expect(page.locator(".st-key-credit")).to_contain_text("but computed at full size")
    expect(slider(page)).to_have_attribute("aria-valuetext", "10 of 399")
    assert round(100 * fit(orl.images).kept[10], 1) in numbers(page.locator(".ef-readouts"))
    page.get_by_role("tab", name="Error").click()
    expect(page.get_by_text("fitted to 320 training faces")).to_be_visible()


@pytest.mark.slow
def test_it_leaves_the_users_modules_alone(tmp_path):
    (tmp_path / "pages.py").write_text("raise SystemExit('the user’s own')", "utf-8")
    program = (
        "import sys; from pca_core import explore, load_dataset\n"
        "assert '<main' in explore(load_dataset('digits').images[:20]).html\n"
        "assert not {'pages', 'app', 'streamlit', 'plotly'} & set(sys.modules)"
    )
    environment = {**os.environ, "PYTHONPATH": str(ROOT)}
    subprocess.run([sys.executable, "-c", program], cwd=tmp_path, env=environment, check=True)


@pytest.mark.parametrize(
    ("labels", "message"), [([1, 2, 3], "must map names"), ({"y": [1, 2]}, "'y' has shape")]
)
def test_labels_that_do_not_fit_are_refused(orl, labels, message):
    with pytest.raises(InputError, match=message):
        explore(orl.images[:3], labels)


def expect_two_that_work_apart(page):
    first, second = (page.frame_locator("iframe.eigenfaces").nth(place) for place in (0, 1))
    for frame, key, k in [(first, "ArrowRight", 11), (second, "ArrowLeft", 9)]:
        frame.owner.scroll_into_view_if_needed()
        slider(frame).press(key)
        expect_k(frame, k)
    expect_k(first, 11)
    return second


def test_in_jupyterlab_also_when_reopened_and_exported(browser, tmp_path):
    import nbformat  # here, because it takes seconds to import

    cells = list(map(nbformat.v4.new_code_cell, CELLS))
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), tmp_path / "a.ipynb")
    home = {"HOME": str(tmp_path), "PYTHONPATH": str(ROOT)}
    options = [
        *("--no-browser", "--allow-root", "--ip=127.0.0.1", "--IdentityProvider.token=secret"),
        *("--LabApp.news_url=", "--LabApp.extension_manager=readonly", "--log-level=ERROR"),
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]
    start = [sys.executable, "-m", "jupyterlab", *options, "--port"]
    with (
        serve(start, home, tmp_path) as jupyter,
        browser.new_page(viewport={"width": 1280, "height": 2000}) as page,
    ):
        page.goto(f"{jupyter.url}/doc/tree/a.ipynb?token=secret")
        expect(page.get_by_text("| Idle")).to_be_attached(timeout=90_000)
        page.get_by_role("menuitem", name="Run").click()
        page.locator('[data-command="runmenu:run-all"]').click()
        expect(page.locator("iframe.eigenfaces")).to_have_count(2, timeout=90_000)
        # In the notebook, this key would add a cell.
        slider(expect_two_that_work_apart(page)).press("b")
        expect(page.locator(".jp-Cell")).to_have_count(2)
        expect(page.get_by_text("trust the notebook").first).to_be_hidden()

        page.locator(".jp-InputPrompt").first.click()
        page.keyboard.press("Control+s")
        wait_until(page, lambda: (tmp_path / "a.ipynb").stat().st_size > 1e6)
        page.reload()
        expect(page.locator("iframe.eigenfaces")).to_have_count(2, timeout=90_000)
        expect_two_that_work_apart(page)

        export = [sys.executable, "-m", "nbconvert", "--to", "html", "a.ipynb"]
        subprocess.run(export, cwd=tmp_path, env={**os.environ, **home}, check=True)
        page.goto((tmp_path / "a.html").as_uri())
        expect_two_that_work_apart(page)


def test_a_colour_set_opens_in_colour_and_can_be_fitted_in_grey(browser, tinted, tmp_path):
    explore(tinted.images[:30]).save(tmp_path / "lab.html")
    with browser.new_page(bypass_csp=True) as page:
        page.goto((tmp_path / "lab.html").as_uri())

        def colourfulness():
            return np.ptp(colours(picture(page)), axis=-1).mean()

        expect_k(page, 10)
        assert colourfulness() > 5
        page.get_by_label("Colour", exact=True).click()
        wait_until(page, lambda: colourfulness() == 0)
