import pytest
from playwright.sync_api import expect
from starlette.requests import Request

from pages.server import browser_code, files_of_sets, routes
from pca_core import InputError

NO_ROOM = "That needs 9.0 MB of memory."


def test_a_refusal_while_a_file_is_made_is_handed_on_with_its_reason(orl, monkeypatch):
    def refuse(*_):
        raise InputError(NO_ROOM)

    monkeypatch.setattr(files_of_sets, "file", refuse)
    token = files_of_sets.offer(orl).split("/")[-2]
    parameters = {"token": token, "kind": "face", "index": 0, "ending": "json"}
    answer = routes._set_file(Request({"type": "http", "path_params": parameters}))
    assert (answer.status_code, answer.body.decode()) == (422, NO_ROOM)


def test_the_page_shows_a_refusal_and_does_not_ask_again(visit):
    page, asked = visit("/"), []

    def refuse(route):
        asked.append(route.request.url)
        route.fulfill(status=422, body=NO_ROOM)

    page.route("**/face-3.json", refuse)
    page.get_by_role("button", name="Person 1, photo 4").click()
    expect(page.locator(".ef-network")).to_have_text(f"{NO_ROOM}Reload")
    page.wait_for_timeout(800)  # longer than the first two pauses between tries
    assert len(asked) == 1


@pytest.mark.parametrize("name", ["browser/js/mounting.js", "browser/style.css"])
def test_only_todays_address_serves_todays_code(visit, server, name):
    request = visit("/learn?chapter=glossary").request
    today = request.get(f"{server.url}/{browser_code.PREFIX}/code/{name}")
    assert "immutable" in today.headers["cache-control"]
    assert request.get(f"{server.url}/_live/0123456789ab/code/{name}").status == 404
