"""Whether other machines can open the app, and at which addresses."""

import streamlit as st
from streamlit import net_util

from pca_core.runtime import hosting


def is_open() -> bool:
    return not hosting.is_loopback(_host())


def may_change_the_host() -> bool:
    """Whether this visitor may start downloads and write to the data folder."""
    # Through a proxy, a server on loopback has remote visitors too.
    proxied = {"x-forwarded-for", "forwarded"} & {name.lower() for name in st.context.headers}
    return not is_open() and not proxied


def base_path() -> str:
    """The folder that the app is served under, as "/faces", or "" at the root."""
    return f"/{st.get_option('server.baseUrlPath').strip('/')}".rstrip("/")


def addresses() -> list[str]:
    """For the class, likeliest first."""
    port = st.get_option("server.port")
    scheme = "https" if st.get_option("server.sslCertFile") else "http"
    hosts = hosting.hosts_for_others(_host())
    return [hosting.url(host, port, scheme) + base_path() for host in hosts]


def stop_look_ups() -> None:
    """Asked for a socket by another site, Streamlit would get our address from the internet."""
    for name in ("get_external_ip", "get_internal_ip"):
        setattr(net_util, name, lambda: None)


def _host() -> str:
    return st.get_option("server.address") or ""
