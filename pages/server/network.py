"""Whether other machines can open the app, and at which addresses."""

import streamlit as st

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


def link_path() -> str:
    """Without the last slash, a proxy would redirect, perhaps to plain HTTP."""
    return f"{base_path()}/" if base_path() else ""


def addresses() -> list[str]:
    """For the class, likeliest first."""
    port = st.get_option("server.port")
    scheme = "https" if st.get_option("server.sslCertFile") else "http"
    hosts = hosting.hosts_for_others(_host())
    return [hosting.url(host, port, scheme) + link_path() for host in hosts]


def _host() -> str:
    return st.get_option("server.address") or ""
