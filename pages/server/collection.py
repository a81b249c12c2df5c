"""The class's set on this server, and what a visitor is to it."""

import hashlib
import secrets

import streamlit as st

from pages.server import session_store
from pca_core.collection.class_set import ClassSet
from pca_core.datasets import cached_dataset
from pca_core.runtime import hosting


def running() -> ClassSet | None:
    return hosting.options.collection


def owner() -> str:
    """The same after a reload."""
    return _browser("eigenfaces-owner")


def become_host(collection: ClassSet) -> None:
    """For a browser that has come by the host link, until the app stops."""
    collection.register.hosts.add(_browser("eigenfaces-host"))


def key() -> str:
    """The host's, if this browser has come by the host link."""
    collection = running()
    is_host = collection and _browser("eigenfaces-host") in collection.register.hosts
    return collection.register.key if collection and is_host else ""


def _browser(cookie_name: str) -> str:
    """A name for it, by a cookie of `collect/js/owner.js`, or without cookies, for this visit."""
    cookie = dict(st.context.cookies).get(cookie_name, "")
    secret = (
        cookie if len(cookie) > 20 else st.session_state.setdefault("owner", secrets.token_hex())
    )
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def forget_withdrawn(collection: ClassSet) -> None:
    """Let go of every set that holds a face that has left, and so of all that was made from it."""
    collection.drop_withdrawn()
    for things in session_store.everybodys_things():
        if (held := things.get("dataset")) and collection.is_withdrawn(held):
            things["dataset"] = cached_dataset("orl")
            things.pop("downloads", None)
