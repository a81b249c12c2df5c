"""Firefox draws the same face as the core, on the static site and from one file."""

import shutil

import numpy as np
import pytest

from scripts.firefox import firefox_page

READ_WHEN_DRAWN = """(async () => {
  const find = () => document.querySelector("canvas[data-k='50']");
  while (!find()) await new Promise((wake) => setTimeout(wake, 50));
  return find().getContext("2d").getImageData(0, 0, 92, 112).data.filter((_, i) => !(i % 4)).join();
})()"""


@pytest.fixture
def site_address(site):
    return f"{site.url}/"


@pytest.fixture
def file_address(lab):
    return lab.as_uri()


@pytest.mark.parametrize(
    "address",
    [
        pytest.param("site_address", marks=pytest.mark.xdist_group("site")),
        pytest.param("file_address", marks=pytest.mark.xdist_group("one-file")),
    ],
)
@pytest.mark.browser
def test_firefox_draws_the_same_face(address, request, tmp_path, orl, orl_model):
    if not (firefox := shutil.which("firefox-esr") or shutil.which("firefox")):
        pytest.skip("Firefox is not installed")
    link = f"{request.getfixturevalue(address)}?k=50"
    with firefox_page(firefox, tmp_path) as command:
        command("browsingContext.navigate", url=link, wait="complete")
        shown = command("script.evaluate", expression=READ_WHEN_DRAWN, awaitPromise=True)
    exact = orl_model.reconstruct(orl_model.project(orl.images[0], 50)).clip(0, 255)
    assert np.abs(np.array(shown["result"]["value"].split(","), int) - exact.ravel()).max() <= 1
