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
