"""Tell whether other machines can open the app, at which addresses, and who is visiting it."""

from collections.abc import Mapping
from contextvars import ContextVar
from urllib.parse import urlsplit

import streamlit as st
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Receive, Scope, Send

from pages.server import streamlit_internals
from pca_core.runtime import hosting

# How the names of the headers that proxies add begin.
FORWARDING = ("forwarded", "x-forwarded-", "x-real-ip", "x-client-ip", "via", "cf-connecting-ip")

_is_local_request = ContextVar("is_local_request", default=False)


class NoteLocalRequests:
    """This middleware lets `is_local_visitor` answer within a route, where no page is running."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "lifespan":
            request = HTTPConnection(scope)
            peer = request.client.host if request.client else ""
            _is_local_request.set(is_from_this_machine(peer, request.headers))
        await self.app(scope, receive, send)


def is_open() -> bool:
    return not hosting.is_loopback(_listening_on())


def is_local_visitor() -> bool:
    """Tell whether the visitor is the host, who may download sets and use all upload memory."""
    if is_open():
        return False
    if not streamlit_internals.session():
        return _is_local_request.get()
    if not st.context.headers:  # the page is run within this process, with no connection
        return True
    # Streamlit gives None for a loopback address.
    return is_from_this_machine(st.context.ip_address or "127.0.0.1", st.context.headers)


def is_from_this_machine(peer: str, headers: Mapping[str, str]) -> bool:
    """Tell whether nothing in a request points to another machine.

    A proxy connects from this machine too, and need not say that it is one. But the visitor's
    browser still names the address that it has opened.
    """
    if any(name.lower().startswith(FORWARDING) for name in headers):
        return False
    page = headers.get("Origin") or headers.get("Referer", "")  # a GET has only the second
    try:
        names = [urlsplit(address).hostname for address in (f"//{headers.get('Host')}", page)]
    except ValueError:
        return False
    return all(hosting.is_loopback(name or "") for name in (peer, *names))


def base_path() -> str:
    """Return the folder that the app is served under, as "/faces", or "" at the root."""
    return f"/{st.get_option('server.baseUrlPath').strip('/')}".rstrip("/")


def link_path() -> str:
    """Return the path for links. It ends in a slash, or a proxy might redirect to plain HTTP."""
    return f"{base_path()}/" if base_path() else ""


def addresses() -> list[str]:
    """Return the addresses at which a class may reach the app, likeliest first."""
    port = st.get_option("server.port")
    scheme = "https" if st.get_option("server.sslCertFile") else "http"
    names = hosting.addresses_for_others(_listening_on())
    return [hosting.url(name, port, scheme) + link_path() for name in names]


def _listening_on() -> str:
    return st.get_option("server.address") or ""
