"""Get a published set that is not on this machine, by download or from the visitor."""

from collections.abc import Callable

import streamlit as st

from pages.server import budget, network, session_store
from pages.shell import uploads, url_state
from pages.shell.progress import preparing, progress_bar
from pages.view.text import plain
from pca_core import InputError
from pca_core.datasets.download import download
from pca_core.datasets.published import NotSavedError, PartlyThereError, Published
from pca_core.images.archives import Upload

HAND_IN = "hand-in"


def want(by_download: bool) -> None:
    """Say whether the next dialog starts by downloading."""
    session_store.forget(HAND_IN)
    st.session_state["download-now"] = by_download


def dialog(title: str, published: Published, on_arrival: Callable[[], None] = lambda: None) -> None:
    if network.is_local_visitor():
        st.dialog(f"Get {title}", width="medium")(_get)(published, on_arrival)


def offer(name: str, title: str, published: Published) -> None:
    if not network.is_local_visitor():
        leave_to_the_host(name)
    elif st.button(f"Download {title}", on_click=want, args=(True,)):
        dialog(title, published)


def leave_to_the_host(name: str) -> None:
    st.caption(f"The host can get it with `eigenfaces --fetch {name}`.")


def _get(published: Published, on_arrival: Callable[[], None]) -> None:
    def check(files: list[Upload]) -> None:
        together = [*session_store.things().pop(HAND_IN, []), *files]
        try:
            with st.spinner("Checking the files…"), preparing():
                published.hand_in(together)
        except PartlyThereError as error:
            budget.admit(HAND_IN, together)
            raise InputError(f"{error} Upload the other files too.") from error
        except NotSavedError as error:
            url_state.choices().notices.append(plain(str(error)))

    arrived = uploads.receive_all(HAND_IN, check)
    if st.session_state.pop("download-now", False):
        with uploads.refusable(HAND_IN), progress_bar("Downloading: {} of {} MB", 2**20) as report:
            report(0, 0)
            with preparing():
                download(published, report)
            arrived = True
    if arrived:
        on_arrival()
        st.rerun()
    links = [link for file in published.files for link in file.addresses]
    if not uploads.show_refusals(HAND_IN, links):
        st.markdown(plain(published.remedy(), links))
    label = plain(f"Upload {' and '.join(file.name for file in published.files)} here")
    st.file_uploader(label, accept_multiple_files=True, key=uploads.key(HAND_IN))
