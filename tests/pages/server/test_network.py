from types import SimpleNamespace

import pytest

from pages.server import network


@pytest.mark.parametrize(
    ("address", "headers", "allowed"),
    [
        ("127.0.0.1", {}, True),
        ("127.0.0.1", {"X-Forwarded-For": "192.0.2.7"}, False),
        ("0.0.0.0", {}, False),
        ("192.0.2.7", {}, False),
        (None, {}, False),
    ],
)
def test_only_a_visitor_at_the_machine_may_change_it(monkeypatch, address, headers, allowed):
    st = SimpleNamespace(get_option=lambda _: address, context=SimpleNamespace(headers=headers))
    monkeypatch.setattr(network, "st", st)
    assert network.may_change_the_host() == allowed


def test_an_address_under_a_base_path_ends_in_a_slash(monkeypatch):
    options = {"server.address": "192.0.2.7", "server.port": 80, "server.baseUrlPath": "faces"}
    monkeypatch.setattr(network, "st", SimpleNamespace(get_option=options.get))
    assert network.addresses() == ["http://192.0.2.7:80/faces/"]
