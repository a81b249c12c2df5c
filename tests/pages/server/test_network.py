from types import SimpleNamespace

import pytest
from streamlit import net_util
from streamlit.web.server.server_util import is_url_from_allowed_origins

from pages.server import network, streamlit_internals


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


def test_a_foreign_origin_is_refused_without_a_look_up(monkeypatch):
    for name in ("get_external_ip", "get_internal_ip"):
        monkeypatch.setattr(net_util, name, lambda: pytest.fail("An address was looked up."))
    streamlit_internals.stop_look_ups()
    assert not is_url_from_allowed_origins("http://example.org")
