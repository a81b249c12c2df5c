import io
import re
import sys
import threading
import zipfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pooch
import pytest
from playwright.sync_api import expect

from pca_core import load_dataset
from pca_core.images.resize import shrink_pixels
from scripts.driving import PHONE, serve
from tests.course_files import face_mat
from tests.pages.actions import (
    expect_k,
    expect_link,
    expect_no_sideways_scroll,
    picture,
    pixels,
    settled,
    slider,
    upload,
)
from tests.pages.answers import choose, click, hand_over, told
from tests.pictures import class_photos, png, zipped

# The app, with its downloads led to a folder on loopback, whose files are repacked.
MIRRORED_APP = """
import os
from pca_core import command, datasets
for entry in datasets.BUILT_IN.values():
    for file in getattr(entry.source, "files", ()):
        vars(file).update(addresses=(os.environ["MIRROR"] + file.name,))
vars(datasets.olivetti.PUBLISHED.files[0]).update(known_hash=os.environ["HASH"])
command.main()
"""
NAMES = ["Ada", "<img src=x> ![a](b) *c*", "李雷"]


def press(page, name):
    # During a rerun, a button that has moved is on the page twice.
    settled(page).get_by_role("button", name=name).click()


def fit_and_explore(page):
    press(page, "Fit and use this set")
    page.get_by_role("link", name="Explore it").click()


@pytest.fixture(scope="module")
def small(orl):
    return shrink_pixels(orl.images, (56, 46))


def test_a_choice_after_the_fit_says_that_the_fit_is_older(app_visit, small):
    app = app_visit("data", part="own")
    photos = {f"{'AB'[i // 3]}/{i}.png": png(small[i // 3 * 10 + i]) for i in range(6)}
    hand_over(app, "set.zip", zipped(photos))
    click(app, "Fit and use this set")
    assert "Your set is in use" in told(app)
    choose(app, "Who is who", "No people")
    assert "still use your last fit" in told(app) and "Your set is in use" not in told(app)
    click(app, "Fit and use this set")
    assert "Your set is in use" in told(app)


def test_a_class_goes_from_a_zip_to_every_page_and_to_nobody_else(visit, orl):
    page = visit("/data?part=own")
    upload(page, "class.zip", zipped(class_photos(orl, NAMES) | {"Class/Ada/bad.jpg": b"?"}))
    expect(page.get_by_text("9 images of 3 people.")).to_be_visible()
    expect(page.get_by_label(f"Name of {NAMES[1]}")).to_have_value(NAMES[1])
    expect(page.get_by_text("bad.jpg: The file is not an image")).to_be_visible()
    expect(page.get_by_label("Find and align faces")).to_be_checked()
    page.get_by_text("Add mirror images").click()
    expect(page.get_by_text("Mirrored", exact=True)).to_be_visible()
    fit_and_explore(page)
    expect(slider(page)).to_have_attribute("aria-valuetext", "10 of 17")
    expect(page.locator(".ef-person")).to_contain_text(NAMES[1])

    expect_link(page, "set=own", "k=10")
    with page.context.browser.new_page() as other:
        other.goto(page.url)
        expect(other.get_by_test_id("stToast")).to_contain_text("somebody’s own set")
        expect(slider(other)).to_have_attribute("aria-valuetext", "10 of 399")
    page.reload()
    expect(slider(page)).to_have_attribute("aria-valuetext", "10 of 17")

    page.get_by_role("link", name="Your face").click()
    expect(slider(page)).to_have_attribute("aria-valuetext", "17 of 17")


def test_a_folder_survives_a_refusal_and_can_be_forgotten(visit, orl, tmp_path):
    files = {f"{'ab'[i // 3]}/{i}.png": png(orl.images[i]) for i in range(6)}
    zipfile.ZipFile(io.BytesIO(zipped(files))).extractall(tmp_path / "class")
    page = visit("/data?part=own", viewport=PHONE)
    page.locator("input[webkitdirectory]").set_input_files(tmp_path / "class")
    expect(page.get_by_text("6 images of 2 people.")).to_be_visible()
    expect(page.get_by_label("Find and align faces")).not_to_be_checked()
    press(page, "Fit and use this set")
    expect(page.get_by_text("6 images, 5 eigenfaces")).to_be_visible()
    expect_no_sideways_scroll(page)

    page.get_by_text("Add mirror images").click()
    expect(page.get_by_text("Mirrored", exact=True)).to_be_visible()
    for tab, sign in [("Export", "The same in Python"), ("Your own set", "Mirrored")]:
        page.get_by_role("tab", name=tab).click()
        expect(page.get_by_text(sign, exact=True)).to_be_visible()

    upload(page, "cut.zip", zipped(files)[:999])
    expect(page.get_by_text("cut.zip is cut off")).to_be_visible()
    expect(page.get_by_text("6 images of 2 people.")).to_be_visible()
    expect(page.locator(".st-key-credit")).to_contain_text("6 images")
    upload(settled(page), "cy_1.png", png(orl.images[99]))
    expect(page.get_by_role("button", name="Replace my set")).to_be_disabled()
    press(page, "Add to my set")
    expect(page.get_by_text("7 images of 3 people.")).to_be_visible()
    press(page, "Forget my set")
    expect(page.locator(".st-key-credit")).to_contain_text("400 images")


def test_a_standardised_array_is_rebuilt_in_grey_levels(visit):
    images = load_dataset("digits").images[:9]
    np.save(stack := io.BytesIO(), images)
    page = visit("/data?part=own")
    upload(page, "stack.npy", stack.getvalue())
    page.get_by_text("Standardise each pixel").click()
    fit_and_explore(page)
    expect_k(page, 8)
    expect(page.locator(".st-key-credit")).to_contain_text("unit variance")
    assert np.abs(pixels(picture(page)) - images[0]).max() <= 1


def test_digits_are_called_digits_and_your_face_offers_faces(visit):
    page = visit("/data")
    page.locator(".st-key-use-digits button").click()
    expect_link(page, "set=digits")
    page.get_by_role("link", name="Explore").click()
    views = {"Reconstruction": ".ef-sum", "Gallery": ".ef-tiles", "Scatter": ".ef-ring"}
    for view, sign in (views | {"Error": ".ef-flag"}).items():
        page.get_by_role("tab", name=view).click()
        expect(page.locator(sign)).to_be_visible()
        expect(page.get_by_test_id("stMain")).not_to_contain_text(
            re.compile("face|photo|person", re.IGNORECASE), use_inner_text=True
        )
    page.get_by_role("link", name="Your face").click()
    press(page, "Use the ORL faces")
    expect(page.locator(".st-key-credit")).to_contain_text("2,400 images")


def test_large_sets_are_reduced_or_sampled_and_say_so(visit, data_file):
    data_file("CroppedYale.zip")
    data_file("train-images-idx3-ubyte.gz")
    page = visit("/?set=yale-b&size=32")
    expect(page.locator(".st-key-credit")).to_contain_text("32 pixels high", timeout=60_000)
    page = visit("/?set=mnist&view=scatter")
    expect(page.get_by_text("A sample of 2,500 of the 60,000")).to_be_visible(timeout=60_000)
    expect(page.locator("canvas[data-points]")).to_have_attribute("data-points", "2500")


def test_exports_follow_the_slider(visit, orl_model):
    page = visit("/data?part=export&face=7")
    expect_k(page, 10)
    slider(page).press("ArrowRight")
    expect(page.get_by_text("images[7], k=11")).to_be_visible()
    with page.expect_download() as download:
        press(page, "Model for NumPy")
    assert np.allclose(np.load(download.value.path())["eigenfaces"], orl_model.eigenfaces)


@pytest.fixture
def empty_app(browser, data_file, tmp_path):
    mat, mirror = data_file("olivettifaces.mat"), tmp_path / "mirror"
    mirror.mkdir()
    (mirror / mat.name).write_bytes(mat.read_bytes())
    handler = partial(SimpleHTTPRequestHandler, directory=mirror)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as files:
        threading.Thread(target=files.serve_forever, daemon=True).start()
        env = {
            "EIGENFACES_DATA": str(tmp_path / "data"),
            "MIRROR": f"http://127.0.0.1:{files.server_port}/",
            "HASH": pooch.file_hash(mat),
            "no_proxy": "127.0.0.1",
        }
        with serve([sys.executable, "-c", MIRRORED_APP, "--no-browser", "--port"], env) as server:
            yield server
        files.shutdown()


def test_one_click_downloads_and_a_failure_takes_the_file_by_hand(visit, empty_app, data_file):
    page = visit("/data?set=olivetti", at=empty_app)
    expect(page.get_by_text("is not on this machine")).to_be_visible()
    page.locator(".st-key-download-olivetti button").click()
    expect(page.locator(".st-key-use-olivetti")).to_contain_text("In use")

    page.locator(".st-key-download-yale button").click()
    expect(page.get_by_role("dialog")).to_contain_text(re.compile(r"404.*Get yalefaces\.tar\.gz"))
    upload(page, "wrong.zip", zipped({"a": b"b"}))
    expect(page.get_by_role("dialog")).to_contain_text("0 of the 165")
    upload(page, "archive (1).gz", data_file("yalefaces.tar.gz").read_bytes())
    expect(page.locator(".st-key-use-yale")).to_contain_text("In use")

    settled(page).locator(".st-key-have-mnist button").click()
    for name in ("train-labels-idx1-ubyte.gz", "train-images-idx3-ubyte.gz"):
        upload(page, name, data_file(name).read_bytes())
        if "labels" in name:
            expect(page.get_by_role("dialog")).to_contain_text("images are missing. Upload the")
    expect(page.locator(".st-key-use-mnist")).to_contain_text("In use", timeout=60_000)


def test_a_course_file_is_shown_and_can_be_read_another_way(visit, orl, tmp_path):
    face_mat(path := tmp_path / "face.mat", orl.images[:60], orl.labels["subject"][:60])
    page = visit("/data?part=own")
    upload(page, path.name, path.read_bytes())
    expect(page.get_by_text("60 images of 6 people.")).to_be_visible()
    expect(page.get_by_text("an image of 56 × 46, column by column")).to_be_visible()
    settled(page).locator(".st-key-use-reading-1 button").click()
    expect(page.get_by_text("an image of 46 × 56, row by row")).to_be_visible()

    names = [f"{mood}/{person}.png" for mood in ("calm", "glad") for person in "abc"]
    files = dict(zip(names, map(png, orl.images[:6]), strict=True))
    upload(settled(page), "moods.zip", zipped(files))
    press(page, "Replace my set")
    expect(page.get_by_text("6 images", exact=False).first).to_be_visible()
    expect(page.get_by_text("an image of 46 × 56")).to_have_count(0)


@pytest.mark.slow
def test_without_evidence_the_page_asks_with_pictures(app_visit, small):
    order = np.random.default_rng(0).permutation(40)
    files = {f"{'ab'[i % 2]}/{i // 2}.png": png(small[10 * order[i]]) for i in range(40)}
    app = app_visit("data", part="own")
    hand_over(app, "set.zip", zipped(files))
    assert "Who is who?" in told(app) and "**40 images.**" in told(app)
    click(app, "Each row is one person")
    assert "40 images of" in told(app) and "Who is who?" not in told(app)
    choose(app, "Who is who", "Each photo is a different person")
    assert "40 images of 40 people." in told(app)

    files = {f"{'ab'[i % 2]}/s{i // 10}.{i}.png": png(small[i]) for i in range(60)}
    hand_over(app, "other.zip", zipped(files))
    click(app, "Cancel")
    assert "40 images of 40 people." in told(app)
    hand_over(app, "other.zip", zipped(files))
    click(app, "Replace my set")
    assert "60 images of 6 people." in told(app)


def test_pictures_that_were_left_out_can_be_used_too(app_visit, small):
    files = {f"s{i // 10}/{i}.png": png(small[i]) for i in range(30)}
    app = app_visit("data", part="own")
    hand_over(app, "set.zip", zipped(files | {"results/mean.png": png(small[99])}))
    assert "30 images of 3 people." in told(app)
    click(app, "Also use the pictures that are stored apart")
    assert "31 images" in told(app)


def test_people_are_renamed_merged_and_moved_and_stay_so(visit, small):
    names = ["Ada", "Bo", "Cy"]
    page = visit("/data?part=own")
    upload(page, "a.zip", zipped({f"{names[i // 10]}/{i}.png": png(small[i]) for i in range(30)}))

    def row(name):
        return page.get_by_role("listitem").filter(has=page.get_by_label(f"Name of {name}"))

    def rename(old, new):
        page.get_by_label(f"Name of {old}").fill(new)
        page.keyboard.press("Enter")

    rename("Ada", "Ann")
    expect(row("Ann").get_by_role("img")).to_have_count(10)
    page.get_by_role("button", name="Bo/10.png").drag_to(row("Ann"))
    expect(row("Ann").get_by_role("img")).to_have_count(11)
    press(page, "Bo/11.png")
    page.get_by_label("Move Bo/11.png to").select_option(label="a new person")
    page.get_by_role("button", name="Move", exact=True).click()
    expect(page.get_by_text("30 images of 4 people.")).to_be_visible()
    rename("Cy", "ann")
    expect(row("Ann").get_by_role("img")).to_have_count(21)

    upload(settled(page), "Zed.zip", zipped({f"{i}.png": png(small[50 + i]) for i in range(3)}))
    press(page, "Add to my set")
    expect(row("Zed").get_by_role("img")).to_have_count(3)
    page.reload()
    expect(row("Ann").get_by_role("img")).to_have_count(21)
    fit_and_explore(page)
    expect(page.locator(".ef-person")).to_contain_text("Ann")
