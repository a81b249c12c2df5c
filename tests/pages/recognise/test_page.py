import gzip
import json
import re

import numpy as np
import pytest
from PIL import ImageEnhance
from playwright.sync_api import expect

from pca_core.recognition.demonstration import demonstration
from scripts.driving import PHONE
from tests.pages.actions import (
    drag,
    drawn,
    expect_link,
    expect_no_sideways_scroll,
    numbers,
    press,
    select,
    settled,
)
from tests.pictures import astronaut, no_face, png, portrait, saved, turned_phone_photo


def answer(page):
    return page.locator(".ef-answer b")


def give(page, control, *contents):
    files = [
        {"name": f"*{i}*.jpg", "mimeType": "image/jpeg", "buffer": c}
        for i, c in enumerate(contents)
    ]
    page.locator(f".ef-{control} input[type=file]:not([capture])").set_input_files(files)


@pytest.mark.on_site
def test_the_page_gives_the_cores_three_answers(visit, orl):
    page, shown = visit("/recognise"), demonstration(orl)
    expect(answer(page)).to_have_text(f"Known: Person {orl.labels['subject'][shown.tested[0]]}")
    expect(page.locator(".ef-reason")).to_contain_text("between the two whole pictures")
    expect(page.locator(".ef-map")).to_be_hidden()
    press(page, "Show how it decides")
    expect_link(page, "why=1")
    expect(page.locator(".ef-matches")).to_contain_text("distance between weights")
    press(page, "Strangers")
    expect(answer(page)).to_have_text("Unknown")
    verdicts = shown.recogniser.judge(orl.images[shown.strangers])
    shares = [100 * np.mean(verdicts == verdict) for verdict in ("known", "unknown", "not a face")]
    strangers = page.get_by_role("row", name="Strangers")
    assert numbers(strangers)[1:] == np.round(shares).tolist()
    press(page, "Not faces")
    expect(answer(page)).to_have_text("Not a face")

    drag(page, page.get_by_role("button", name="between known and unknown"), -400, 0)
    assert numbers(strangers)[1] == 0
    press(page, "Enrolled people")
    expect(answer(page)).to_have_text("Unknown")
    expect(page).to_have_url(re.compile(r"k=10(&probe=\d\d?)?&apart=0$"))
    page.reload()
    expect(answer(page)).to_have_text("Unknown")
    press(page, "Reset")
    expect(answer(page)).to_contain_text("Known")


@pytest.mark.on_site
def test_each_step_gives_the_cores_rate_and_is_in_the_link(visit, orl):
    page, shown, subjects = visit("/recognise?steps=1"), demonstration(orl), orl.labels["subject"]
    steps = page.locator(".ef-steps .ef-choice")
    expect(steps.nth(1)).to_have_attribute("aria-pressed", "true")
    own, strangers, rates = orl.images[shown.tested], orl.images[shown.strangers], []
    for step in shown.steps:
        named = (step.judge(own) == "known") & (step.identify(own) == subjects[shown.tested])
        rates.append(50 * (named.mean() + np.mean(step.judge(strangers) != "known")))
    assert [numbers(steps.nth(i))[0] for i in range(4)] == pytest.approx(rates, abs=0.51)
    assert rates == sorted(rates)
    steps.last.click()
    expect_link(page, "steps=3")
    accepted = 100 * np.mean(shown.steps[3].judge(strangers) == "known")
    assert numbers(page.get_by_role("row", name="Strangers"))[1] == round(accepted)
    expect(page.locator(".ef-tally .ef-large")).to_have_count(2)


def test_a_links_threshold_on_weights_counts_once(visit, orl):
    page, shown = visit("/recognise?near=0.2&space=0.5&probe=0"), demonstration(orl)
    expect_link(page, "near=0.2")
    page.get_by_role("button", name="between face and").press("ArrowUp")
    expect(answer(page)).to_have_text("Not a face")
    assert numbers(page.locator(".ef-matches small").first) == [
        round(shown.recogniser.evidence(shown.probes).by_weights[0, 0], 3)
    ]
    press(page, "Reset")
    select(page, "Data set", "ORL, simulated lights")
    expect(page).to_have_url(re.compile("orl-relit&face=0&k=10$"))
    expect(page.locator(".ef-answer")).to_contain_text("right")


def test_a_visitor_is_known_only_in_their_own_session(visit):
    page, other = (visit("/recognise", viewport=PHONE) for _ in range(2))
    probe = saved(ImageEnhance.Brightness(astronaut().rotate(6)).enhance(0.7), "JPEG")
    give(page, "enrol", turned_phone_photo(), saved(no_face(), "JPEG"))
    expect(page.locator(".ef-refusal")).to_contain_text("*1*.jpg: No face was found")
    expect(page.get_by_role("img", name="The crop that would be sent")).to_have_count(1)
    expect(page.locator(".enrolled img")).to_have_count(0)
    press(page, "Enrol: send this crop")
    expect(page.locator(".enrolled img")).to_have_count(1)
    expect_link(page, "set=orl-aligned")
    expect(drawn(page).locator(".ef-refusal")).to_contain_text("*1*.jpg: No face was found")
    for visitor in (page, other):
        give(drawn(visitor), "photo-picker", probe)
        expect(visitor.get_by_role("button", name="Send the crop")).to_be_visible()
        expect_link(visitor, "set=orl-aligned")
        expect(drawn(visitor).locator(".ef-probe")).not_to_contain_text("Your photo")
        press(visitor, "Send the crop as the probe")
        expect(visitor.locator(".ef-probe")).to_contain_text("Your photo")
    expect(answer(page)).to_have_text("Known: You")
    expect(page.locator(".ef-own-answer")).to_have_text("Known: You")
    expect(answer(other)).to_have_text("Unknown")
    expect_no_sideways_scroll(page)
    press(page, "Forget these photos")
    expect(answer(page)).to_have_text("Unknown")
    press(page, "Forget my photo")
    expect(page.locator(".ef-probes")).not_to_contain_text("Your photo")


def test_a_file_can_still_be_converted_after_the_first_enrolment_beside_any_set(visit):
    page = visit("/recognise?set=orl-relit")
    give(page, "enrol", saved(portrait(), "JPEG"), saved(portrait().rotate(5), "TIFF"))
    expect(page.locator(".ef-refusal")).to_contain_text("*1*.jpg")
    press(page, "Enrol: send this crop")
    expect(page.locator(".st-key-credit")).to_contain_text("76 pixels high and 64 wide")
    press(drawn(page), "Send it to the app, to be converted")
    press(page, "Enrol: send this crop")
    expect(page.locator(".enrolled img")).to_have_count(2)


def test_another_face_of_the_photo_withdraws_the_verdict_and_can_be_sent(visit, orl):
    page = visit("/recognise?set=orl-aligned")
    pair = np.pad(np.hstack([orl.images[0], orl.images[20]]), 40, mode="edge")
    give(page, "photo-picker", png(pair))
    crop = page.get_by_role("img", name="The crop that would be sent")
    verdicts = set()
    for _ in range(2):
        expect(page.get_by_role("button", name="Next face")).to_be_visible()
        shown = crop.get_attribute("src")
        press(drawn(page), "Send the crop as the probe")
        expect(page.locator(".ef-own-answer")).to_contain_text("Known")
        verdicts.add(page.locator(".ef-own-answer").inner_text())
        press(page, "Next face")
        expect(crop).not_to_have_attribute("src", shown)
        expect(page.locator(".ef-own-answer")).to_be_empty()
        expect(page.locator(".ef-probes")).not_to_contain_text("Your photo")
    assert verdicts == {"Known: Person 1", "Known: Person 3"}


@pytest.mark.on_site
def test_a_link_with_moved_thresholds_opens_on_the_probe_that_was_on_show(visit):
    name = visit("/recognise").locator(".ef-probe small").first.inner_text()
    for link in ("apart=0.05", "apart=0.12", "steps=3&apart=0.2"):
        expect(visit(f"/recognise?{link}").locator(".ef-probe small").first).to_have_text(name)


def test_the_bench(visit):
    page = visit("/recognise?task=bench")
    expect(page.get_by_text("177 of 200")).to_be_visible()
    expect(page.locator(".pairs img")).to_have_count(2 * 23)
    select(page, "Distance", "Cosine")
    expect(page.get_by_text("181 of 200")).to_be_visible()
    page.get_by_text("fit on the test photos too").click()
    expect(page.get_by_role("alert")).to_contain_text("Leakage")
    press(page, "Reset this view")
    expect(page.get_by_role("alert")).to_have_count(0)


@pytest.mark.app_and_site
def test_the_bench_shows_fisherfaces_its_charts_and_its_code(visit):
    page = visit("/recognise?task=bench&fisher=1")
    expect(page.get_by_role("img", name="Fisherface 6")).to_be_visible()
    expect(page.locator(".js-plotly-plot")).to_have_count(3)
    expect(page.locator("pre")).to_contain_text("method='fisherfaces'")
    for link in ("skip=3", "drop=1"):
        expect(visit(f"/recognise?task=bench&{link}").locator("pre")).to_contain_text("skip=3")


def test_the_bench_splits_by_a_label(visit):
    page = visit("/recognise?set=orl-relit&task=bench&skip=7")
    select(page, "Split", "By lighting (simulated)")
    select(settled(page), "Test on", "right")
    expect(page.locator("pre")).to_contain_text(re.compile("test='right'.*skip=7", re.DOTALL))
    expect_link(page, "split=by-lighting", "test=right")
    page.reload()
    expect(page.locator("pre")).to_contain_text("test='right'")


def test_a_set_without_people_says_so(visit):
    page = visit("/recognise?set=digits")
    expect(page.get_by_text("does not say who is in each image")).to_be_visible()
    press(page, "Use the ORL faces")
    expect(answer(page)).to_contain_text("Known")


@pytest.mark.on_site
def test_each_step_names_its_distance_orders_its_list_and_admits_a_failure(visit):
    page = visit("/recognise?why=1")
    steps = page.locator(".ef-steps .ef-choice")
    for step, axis in zip(steps.all(), ["enrolled photo", "copy", "whitened", "÷"], strict=True):
        step.click()
        expect(page.locator(".ef-map .ef-plane > small").first).to_contain_text(axis)
        listed = [float(text) for text in page.locator(".ef-matches small").all_inner_texts()]
        assert listed == sorted(listed)
    rates = [numbers(step.locator("b").last)[0] for step in steps.all()]
    doubted = ["does not help" in step.inner_text() for step in steps.all()]
    assert doubted == [False, *(np.diff(rates) <= 0)] and not doubted[-1]

    def with_a_useless_ratio(route):
        methods = json.loads(gzip.decompress(route.fetch().body()))
        methods[3] = methods[2]
        route.fulfill(body=gzip.compress(json.dumps(methods).encode()))

    with page.context.browser.new_page(service_workers="block") as planted:
        planted.route("**/steps-0.json", with_a_useless_ratio)
        planted.goto(page.url)
        expect(planted.get_by_role("button", name="+ Ratio")).to_contain_text("does not help")
