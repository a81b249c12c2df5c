"""Getting a published set that is not on this machine, by download or from the visitor."""

from collections.abc import Callable

import streamlit as st

from pages.server import network
from pages.shared import uploads
from pages.shared.progress import progress_bar
from pages.shared.text import plain
from pca_core import InputError
from pca_core.datasets.download import download
from pca_core.datasets.published import Published

HAND_IN = "hand-in"


def want(by_download: bool) -> None:
    """Say whether the next dialog starts by downloading."""
    st.session_state["download-now"] = by_download


def dialog(title: str, published: Published, on_arrival: Callable[[], None] = lambda: None) -> None:
    if network.may_change_the_host():
        st.dialog(f"Get {title}", width="medium")(_get)(published, on_arrival)


def leave_to_the_host(name: str) -> None:
    st.caption(f"The host can get it with `eigenfaces --fetch {name}`.")


def _get(published: Published, on_arrival: Callable[[], None]) -> None:
    links = [link for file in published.files for link in file.addresses]
    try:
        files = uploads.take(HAND_IN)
        if st.session_state.pop("download-now", False):
            with progress_bar("Downloading: {} of {} MB", unit=2**20) as report:
                report(0, 0)
                download(published, report)
        elif files:
            with st.spinner("Checking the pixels…"):
                published.hand_in(files)
        else:
            st.markdown(plain(published.remedy(), links))
            return
    except InputError as error:
        st.warning(plain(str(error), links))
        return
    finally:
        wanted = " and ".join(file.name for file in published.files)
        label = plain(f"Hand in {wanted} here")
        st.file_uploader(label, accept_multiple_files=True, key=uploads.key(HAND_IN))
    on_arrival()
    st.rerun()
