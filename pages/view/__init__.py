"""What features share that needs no Streamlit: blocks, choices, charts, words and `Feature`."""
