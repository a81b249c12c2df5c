"""Why does it work? A lesson in ten chapters, of which only the open one is computed."""

import streamlit as st

from pages.widgets import address, live, set_picker
from pages.widgets.lesson import layout, navigation
from pca_core.datasets import cached_dataset
from pca_core.lesson import faces

name = navigation.choose()

dataset = faces.plain(set_picker.current())
with st.container():
    if not faces.is_enough(dataset):
        dataset = cached_dataset("orl")
        st.info("Your set has too few images or pixels for the lesson, so it uses the ORL faces.")

address.connect(dataset)
live.run("lesson/terms", chapter=name)

layout.show(name, dataset)
navigation.foot(name)
