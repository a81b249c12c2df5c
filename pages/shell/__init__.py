"""This package holds what features share and what needs Streamlit, such as uploads."""
