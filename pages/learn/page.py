"""Why does it work? A lesson in ten chapters, of which only the open one is computed."""

import streamlit as st

from pages.browser import host
from pages.learn import chapter_view, navigation
from pages.shared import set_picker, url_state
from pca_core.datasets import cached_dataset
from pca_core.lesson import faces

name = navigation.choose()

dataset = faces.plain(set_picker.current())
with st.container():
    if not faces.is_enough(dataset):
        dataset = cached_dataset("orl")
        st.info("Your set has too few images or pixels for the lesson, so it uses the ORL faces.")

url_state.connect(dataset)
host.run("learn/terms", chapter=name)

chapter_view.show(name, dataset)
navigation.foot(name)
