"""This package holds what features share and what needs no Streamlit, such as blocks."""
