"""The least that a Streamlit app can do."""

import streamlit as st

st.write("One line")
