"""Test the server's side of the app, without a browser."""

import gzip
import json
import re
from urllib.parse import parse_qsl

import numpy as np
import pytest

from pages.browser import set_files  # noqa: F401 (registers its files)
from pages.browser.encoding import short
from pages.menu import FEATURES
from pages.server import files_of_sets
from pca_core import Dataset, pca
from pca_core.exports import images_npz
from pca_core.importing.loading import read_hosted
from pca_core.runtime import hosting
from pca_core.runtime.cache import shared
from scripts.driving import ROOT
from tests.pages.answers import click, hand_over
from tests.pictures import class_photos, zipped

TEACHERS_LINKS = re.findall(
    r"\(http://localhost:8501(/[^)]*)\)", (ROOT / "docs" / "teachers.md").read_text("utf-8")
)


@pytest.fixture(scope="module")
def hosted(orl, tmp_path_factory):
    photos = tmp_path_factory.mktemp("photos") / "class.zip"
    photos.write_bytes(zipped(class_photos(orl, ["Ada", "Bo", "Cy"])))
    return read_hosted(str(photos))[0]


@pytest.mark.slow
def test_no_view_or_visitor_fits_the_same_images_again(app_visit, monkeypatch, tmp_path):
    monkeypatch.setenv("EIGENFACES_DATA", str(tmp_path))  # where no fit is kept yet
    fits, real_fit = [], pca.fit
    monkeypatch.setattr(pca, "fit", lambda images: fits.append(len(images)) or real_fit(images))
    shared.results.clear()
    for _ in range(2):
        for view in ("reconstruction", "gallery", "scatter", "error"):
            app_visit(view=view, k="25").run()
    assert fits == [400, 320]


@pytest.mark.parametrize(
    "link",
    [{"k": "400"}, {"k": "-1"}, {"k": "²"}, {"face": "1e3"}, {"set": "../x"}, {"view": "none"}],
)
def test_a_wrong_link_falls_back_with_a_notice(app_visit, link):
    app = app_visit(**link)
    assert [next(iter(link)) in toast.value for toast in app.toast] == [True]
    assert app.selectbox(key="set-picker").value == "orl"


def test_short_numbers_are_those_that_python_would_print():
    values = np.random.default_rng(0).normal(size=2000) * np.logspace(-12, 12, 2000)
    assert short(np.append(values, 0), 4) == [*(float(f"{value:.4g}") for value in values), 0]


def test_files_past_the_end_do_not_exist(orl):
    for kind, last in [("basis.bin", 13), ("face.json", 399), ("thumbnails.jpg", 3)]:
        assert files_of_sets.file(orl, kind, last)
        assert files_of_sets.file(orl, kind, last + 1) is None


def test_the_smallest_possible_set_can_be_sent(orl):
    pair = Dataset("pair", orl.images[:2, :1, :3], {})
    assert json.loads(gzip.decompress(files_of_sets.file(pair, "manifest.json")))["kept"] == [0, 1]


@pytest.mark.slow
@pytest.mark.parametrize("path", [feature.path for feature in FEATURES if feature.path != "track"])
def test_every_page_opens_on_the_hosts_set(app_visit, monkeypatch, hosted, path):
    monkeypatch.setattr(hosting.options, "dataset", hosted)
    app = app_visit(path, part="export")
    assert app.selectbox(key="set-picker").value == "host"
    # Nine photos are too few for these two, which say so and credit what they show instead.
    assert ("AT&T" if path in ("learn", "beyond") else "The host’s set") in app.caption[-1].value


def test_without_a_hosts_set_its_link_falls_back(app_visit):
    assert "“set” does not fit here" in app_visit(set="host").toast[0].value


def test_the_teachers_page_has_its_links():
    assert len(TEACHERS_LINKS) > 12


@pytest.mark.slow
@pytest.mark.parametrize("link", dict.fromkeys(TEACHERS_LINKS))
def test_a_step_for_teachers_opens_as_written(app_visit, link):
    path, query = link.removeprefix("/").split("?")
    written = dict(parse_qsl(query))
    app = app_visit(path or "explore", **written)
    assert not app.toast and not app.error
    choices = app.session_state["choices"]
    assert not choices.unread
    assert written.items() <= choices.latest.items()


def test_the_hosts_set_has_a_card_and_is_where_forgetting_leads(
    app_visit, monkeypatch, hosted, orl, tmp_path
):
    monkeypatch.setenv("EIGENFACES_DATA", str(tmp_path))  # or each card would load its set
    monkeypatch.setattr(hosting.options, "dataset", hosted)
    app = app_visit("data", part="own")
    hand_over(app, "a.npz", images_npz(orl.subset(np.arange(400) < 4)))
    for label, name in [("Fit and use this set", "own"), ("Forget my set", "host")]:
        click(app, label)
        assert app.selectbox(key="set-picker").value == name
    assert app_visit("data").button(key="use-host").label == "In use"


@pytest.mark.parametrize(("topic", "credited"), [("repair", True), ("scale", False)])
def test_only_what_is_shown_is_credited(app_visit, topic, credited):
    assert (
        any("AT&T" in text.value for text in app_visit("beyond", topic=topic).caption) == credited
    )
