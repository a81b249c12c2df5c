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
    """The same after a reload, by the cookie of `collect/js/owner.js`."""
    cookie = dict(st.context.cookies).get("eigenfaces-owner", "")
    secret = (
        cookie if len(cookie) > 20 else st.session_state.setdefault("owner", secrets.token_hex())
    )
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def key() -> str:
    """The host's, if this tab has come by the host link."""
    return session_store.things().get("host-key", "")


def forget_withdrawn(collection: ClassSet) -> None:
    """Let go of every set that holds a face that has left, and so of all that was made from it."""
    collection.drop_withdrawn()
    for things in session_store.everybodys_things():
        if (held := things.get("dataset")) and collection.is_withdrawn(held):
            things["dataset"] = cached_dataset("orl")
            things.pop("downloads", None)
