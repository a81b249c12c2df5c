import numpy as np
import pytest
from playwright.sync_api import expect

from pages.server.payloads import Payload
from pages.track import payloads
from pca_core.tracking.clip import simulated
from tests.pages.actions import drag, expect_link, pixels, press, settled, upload, wait_until
from tests.videos import video


def screen(page):
    return page.get_by_role("img", name="A basis that learns")


@pytest.mark.on_site
def test_it_plays_and_scrubs_without_the_server(visit):
    page = visit("/track")
    expect(page.get_by_text("The tracker that learns holds on.")).to_contain_text("loses it")
    expect(page.get_by_text("Simulated", exact=True)).to_have_count(2)
    wait_until(page, lambda: int(screen(page).get_attribute("data-frame") or 0) > 3)
    page.context.set_offline(True)
    before = pixels(screen(page))
    page.get_by_role("slider", name="Frame").fill("90")
    expect(screen(page)).to_have_attribute("data-frame", "90")
    expect(page.get_by_role("heading", name="The first template: lost")).to_be_visible()
    assert np.abs(pixels(screen(page)) - before).mean() > 5
    expect_link(page, "frame=90")


def test_a_link_restores_the_settings_the_box_and_the_frame(visit):
    pairs = ("particles=30", "axes=2", "forgetting=0.5", "box=40_80_60_70", "frame=17")
    page = visit(f"/track?{'&'.join(pairs)}")
    expect(screen(page)).to_have_attribute("data-frame", "17")
    expect_link(page, "set=orl", *pairs)
    outside = visit("/track?particles=10&box=900_900_20_20")
    expect(outside.get_by_text("lies outside the frame")).to_be_visible(timeout=60_000)


def test_a_video_is_followed_saved_and_kept_through_a_broken_one(visit):
    page, clip = visit("/track?particles=300"), simulated()
    upload(page, "me.mp4", video(clip.frames[:30].repeat(2, 1).repeat(2, 2)))
    reduced = page.get_by_text("reduced to 30 grey frames of 320 × 240")
    expect(reduced).to_be_visible()
    expect(settled(page).get_by_text("Simulated", exact=True)).to_have_count(0)
    with page.expect_download() as download:
        press(page, "Save the track as CSV")
    table = np.genfromtxt(download.value.path(), delimiter=",", names=True)
    assert np.abs(np.column_stack([table["x"], table["y"]]) - 2 * clip.truth[:30]).max() < 12

    page.get_by_role("button", name="Forget my video").scroll_into_view_if_needed()
    upload(page, "*cut*.mp4", video(clip.frames[:30])[:3000])
    expect(page.get_by_text("*cut*.mp4: The video is cut off")).to_be_in_viewport()
    expect(reduced).to_be_visible()
    press(page, "Forget my video")
    expect(page.get_by_text("Simulated", exact=True)).to_have_count(2)


def test_without_a_face_a_box_is_drawn_and_a_loss_is_told(visit):
    frames = np.full((30, 120, 160), 128, np.uint8)
    for i in range(15):
        frames[i, 65:95, 85 + i : 115 + i] = np.kron([[0, 255], [255, 60]], np.ones((15, 15)))
    page = visit("/track?particles=300")
    upload(page, "tile.webm", video(frames, "webm"))
    expect(page.get_by_text("No face was found in your video")).to_be_visible()
    picture = page.locator(".ef-box canvas")
    side = picture.bounding_box()["width"] / 4
    drag(page, picture, side, side)
    press(page, "Follow this box")
    expect(page.get_by_text("The tracker that learns loses it at 1.0 s")).to_be_visible()
    assert "box=" not in page.url
    page.get_by_text("Draw the box").click()
    page.get_by_role("slider", name="Frame to start from").fill("6")
    press(page, "Follow this box")
    expect(page.get_by_text("They start at 0.4 s")).to_be_visible()
    page.reload()
    expect(page.get_by_text("They start at 0.4 s")).to_be_visible()
    press(settled(page), "Reset this view")
    expect(page.get_by_text("They start at")).to_have_count(0)


def test_a_portrait_video_is_shown_whole(visit):
    page = visit("/track?particles=30")
    upload(page, "me.mp4", video(simulated().frames[:8, :, :136].copy()))
    expect(page.get_by_text("reduced to 8 grey frames of 136 × 240")).to_be_visible()
    wait_until(settled(page), lambda: screen(page).get_attribute("height") == "480")
    picture, holder = (each.bounding_box() for each in (screen(page), screen(page).locator("..")))
    assert picture["height"] > picture["width"] and holder["height"] >= picture["height"] - 1


def test_the_clip_plays_while_it_is_being_tracked(visit, server):
    page = visit("/learn?chapter=glossary")
    page.goto(f"{server.url}/track?particles=1000&axes=32")
    expect(clip := page.get_by_role("img", name="The clip")).to_be_visible()
    expect(screen(page)).to_be_visible(timeout=90_000)
    expect(clip).to_have_count(0)


def test_the_samples_tracks_outlast_a_restart(monkeypatch, tmp_path):
    monkeypatch.setenv("EIGENFACES_DATA", str(tmp_path))
    made = payloads.Tracks(Payload.of([1], private=False), "a,b\n", ([False], [True]))
    payloads.on_disk(lambda: made)
    again = payloads.on_disk(lambda: pytest.fail("It was tracked again."))
    assert (again.csv, again.lost) == (made.csv, made.lost)
    assert vars(again.payload) == vars(made.payload)
