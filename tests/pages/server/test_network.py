import re
from dataclasses import replace
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from pages.server import budget, network
from scripts.driving import APP, serve
from tests.pages.actions import upload

CONVERT_9_MB = """async () => {
  const request = { method: "POST", headers: { "X-Eigenfaces": "1" } };
  const body = new Uint8Array(9 * 2 ** 20);
  return (await fetch("/_live/any/convert", { ...request, body })).text();
}"""

LOCAL = {"Host": "localhost:8501", "Origin": "http://localhost:8501"}


@pytest.mark.parametrize(
    ("address", "peer", "headers", "is_local"),
    [
        ("127.0.0.1", None, LOCAL, True),
        ("::1", None, {"Host": "[::1]:8501", "Origin": "http://[::1]:8501"}, True),
        ("127.0.0.1", "192.0.2.7", LOCAL, False),
        ("127.0.0.1", None, LOCAL | {"X-Forwarded-For": "192.0.2.7"}, False),
        ("127.0.0.1", None, LOCAL | {"X-Forwarded-Proto": "https"}, False),
        ("127.0.0.1", None, LOCAL | {"X-Real-IP": "192.0.2.7"}, False),
        ("127.0.0.1", None, LOCAL | {"Host": "example.org"}, False),
        ("127.0.0.1", None, LOCAL | {"Host": "[broken"}, False),
        ("127.0.0.1", None, LOCAL | {"Origin": "https://localhost.example.org"}, False),
        ("127.0.0.1", None, LOCAL | {"Origin": "null"}, False),
        ("127.0.0.1", None, {"Host": "localhost:8501"}, False),
        ("0.0.0.0", None, LOCAL, False),
        ("192.0.2.7", None, LOCAL, False),
        (None, None, LOCAL, False),
    ],
)
def test_only_a_visitor_at_the_machine_is_the_host(monkeypatch, address, peer, headers, is_local):
    context = SimpleNamespace(headers=headers, ip_address=peer)
    st = SimpleNamespace(get_option=lambda _: address, context=context)
    monkeypatch.setattr(network, "st", st)
    monkeypatch.setattr(network.streamlit_internals, "session", lambda: "a session")
    assert network.is_local_visitor() == is_local
    assert budget.for_each() == (3072 if is_local else 256) * budget.MB


def test_a_visitor_under_another_name_gets_the_limits_of_a_network(browser, visit, tmp_path):
    """The name leads to the same loopback port, as it does through a proxy that adds no header."""
    command = [*APP[:-1], "--upload-memory", "32", "--port"]
    with serve(command, {"EIGENFACES_DATA": str(tmp_path)}) as app:
        renamed = replace(app, url=app.url.replace("127.0.0.1", "laptop.test"))
        host, guest = (visit("/data", at=at) for at in (app, renamed))
        expect(host.get_by_role("button", name="I have it").first).to_be_visible()
        expect(guest.get_by_text("eigenfaces --fetch yale-b")).to_be_visible()
        expect(guest.get_by_role("button", name=re.compile("Download|I have it"))).to_have_count(0)
        assert str(tmp_path) not in guest.content()

        for page, is_limited in ((host, False), (guest, True)):
            page.get_by_role("tab", name="Your own set").click()
            share = f"may take {8 if is_limited else 32} MB"
            expect(page.get_by_text(share)).to_be_attached()
            assert ("Each visitor has 8.0 MB" in page.evaluate(CONVERT_9_MB)) == is_limited
            upload(page, "large.jpg", bytes(9 * budget.MB))
            refusal = page.get_by_role("alert").first
            expect(refusal).to_be_visible()
            assert ("Each visitor has 8.0 MB" in refusal.inner_text()) == is_limited


def test_an_address_under_a_base_path_ends_in_a_slash(monkeypatch):
    options = {"server.address": "192.0.2.7", "server.port": 80, "server.baseUrlPath": "faces"}
    monkeypatch.setattr(network, "st", SimpleNamespace(get_option=options.get))
    assert network.addresses() == ["http://192.0.2.7:80/faces/"]
