"""Hold the class's set on this server, and tell the host from the students."""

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
    """Return a name for this visitor that stays the same after a reload."""
    return _browser("eigenfaces-owner")


def become_host(collection: ClassSet) -> None:
    """Make this browser the host until the app stops, because it has come by the host link."""
    collection.register.hosts.add(_browser("eigenfaces-host"))


def key() -> str:
    """Return the host's key if this browser has come by the host link, or else an empty text."""
    collection = running()
    is_host = collection and _browser("eigenfaces-host") in collection.register.hosts
    return collection.register.key if collection and is_host else ""


def _browser(cookie_name: str) -> str:
    """Return this browser's name: a cookie of `collect/js/owner.js`, or else the visit's."""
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
