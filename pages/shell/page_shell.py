"""Draw what surrounds every page: navigation, set picker, styles and credit."""

from collections.abc import Mapping, Sequence
from functools import cache, partial

import streamlit as st

from pages.browser import mounting
from pages.browser.parts import Parts
from pages.server import session_store
from pages.server.browser_code import CODE, styles_in
from pages.shell import drawing, invitation, set_picker, url_state
from pages.view.credit import credit
from pages.view.feature import Feature
from pages.view.text import plain
from pca_core import InputError
from pca_core.runtime.paths import ASSETS

ICON = (ASSETS / "icon.svg").read_text(encoding="utf-8")
LOGO = (ASSETS / "logo.svg").read_text(encoding="utf-8")


def run(menu: Mapping[str, Sequence[Feature]]) -> None:
    """Run the page that the visitor asks for. The menu's first feature is at the root."""
    st.set_page_config(page_title="Eigenfaces", page_icon=ICON, layout="wide")
    st.logo(LOGO, size="large")
    features = [feature for group in menu.values() for feature in group]
    pages = st.session_state["pages"] = {
        f.path: st.Page(partial(_show, f), title=f.title, url_path=f.path, default=f is features[0])
        for f in features
    }
    groups = {title: [pages[f.path] for f in group] for title, group in menu.items()}
    page = st.navigation(groups, position="top")
    feature = next(f for f in features if pages[f.path] is page)

    url_state.begin(feature.path)
    presenting = url_state.choices().toggle("Present", "present").value
    st.html(_own_styles(feature.folder))
    own_default = feature.default_set(url_state.choices())
    dataset = set_picker.choose(own_default) if feature.uses_set else None
    url_state.choices().credit = credit(dataset) if dataset else ""
    with session_store.fresh_downloads():
        page.run()

    if shown := url_state.choices().credit:
        st.container(key="credit").caption(shown)
    else:
        st.html("<style>.st-key-set-picker, .st-key-rgb { display: none }</style>")
    with st.container(horizontal=True, gap="medium", width="content", key="room"):
        uploads = {name: words for each in features for name, words in each.uploads.items()}
        url_state.publish(feature, uploads)
        invitation.button()
        _present_button(presenting)


def _show(feature: Feature) -> None:
    # The heading comes and goes with the page's own elements, and `link.js` relies on that.
    heading = f'<h1 class="unseen" data-page="{feature.path}">{feature.title}</h1>'
    st.container(key="heading").html(heading)
    dataset = set_picker.current() if feature.uses_set else set_picker.opening_set()
    drawing.show(feature.screen(dataset, url_state.choices()))


@cache
def _own_styles(folder: str) -> str:
    sheets = [CODE[name] for name in styles_in(folder)]
    # On one line, because Streamlit goes through the text line by line in every run.
    return f"<style>{' '.join(b' '.join(sheets).decode().split())} .ef {{}}</style>"


def _present_button(on: bool) -> None:
    label, icon = ("Stop presenting", "close_fullscreen") if on else ("Present", "co_present")
    change = partial(url_state.choices().remember, "present", f"{not on:d}")
    st.button(label, key="present", on_click=change, icon=f":material/{icon}:", type="tertiary")
    if on:
        mounting.mount(
            Parts("escape", ["escape"], layout=None, handlers={"escape": lambda _: change()})
        )


def apologise(error: Exception) -> bool:
    """Show an apology in place of a traceback, which Streamlit still writes to the server's log."""
    if isinstance(error, InputError):
        st.warning(plain(str(error)))
    else:
        st.error("Something went wrong on this page. Reload it to start again.")
    return True
