"""Show the address for the class, large enough to read or scan from the back of the room."""

from urllib.parse import urlsplit

import streamlit as st

from pages.server import network
from pages.view.inline import qr_code
from pca_core.runtime import hosting


def button() -> None:
    if network.is_open() and st.button("Invite", icon=":material/qr_code_2:", type="tertiary"):
        _show()


@st.dialog("Open this on your phone", width="medium")
def _show() -> None:
    addresses = for_others()
    if not addresses:
        st.info("This machine is on no network. Join the room’s, or start a hotspot.")
        return
    picture = st.container()
    address = addresses[0]
    if len(addresses) > 1:
        address = st.selectbox("If it does not open, try another address", addresses)
    picture.html(qr_code(address))
    st.caption("Everyone on this network can open it.")


def for_others() -> list[str]:
    """Return addresses for other people.

    One that has led here from another machine is known to work.
    """
    page = urlsplit(st.context.url or "")
    if not page.hostname or hosting.is_loopback(page.hostname) or page.hostname == "0.0.0.0":
        return network.addresses()
    return [f"{page.scheme}://{page.netloc}{network.link_path()}"]
