"""This baseline has Explore's four views, written as a Streamlit tutorial would."""

import numpy as np
import plotly.express as px
import streamlit as st
from sklearn.decomposition import PCA

from pca_core import load_dataset
from pca_core.arrays import Array


@st.cache_data
def load() -> tuple[Array, Array]:
    dataset = load_dataset("orl")
    return dataset.images.reshape(400, -1).astype(float), dataset.labels["subject"]


@st.cache_data
def fit(faces: Array) -> tuple[PCA, Array]:
    pca = PCA()
    return pca, pca.fit_transform(faces)


def picture(values: Array) -> Array:
    return ((values - values.min()) / np.ptp(values)).reshape(112, 92)


faces, subjects = load()
pca, weights = fit(faces)

face = st.selectbox("Face", range(len(faces)))
k = st.slider("k", 0, len(faces) - 1, 10)
rebuilt = pca.mean_ + weights[face, :k] @ pca.components_[:k]
left, middle, right = st.columns(3)
left.image(picture(faces[face]), "Original", width=200)
middle.container(key="reconstruction").image(picture(rebuilt), "Reconstruction", width=200)
right.image(picture(faces[face] - rebuilt), "Residual", width=200)
st.metric("Variance kept", f"{pca.explained_variance_ratio_[:k].sum():.1%}")

st.image([picture(pca.mean_), *map(picture, pca.components_[:23])])
st.plotly_chart(px.scatter(x=weights[:, 0], y=weights[:, 1], color=subjects.astype(str)))
errors = np.cumsum(pca.singular_values_[::-1] ** 2)[::-1]
st.plotly_chart(px.line(y=errors).add_vline(k))
