"""What features share that needs Streamlit: the page shell, the set picker and uploads."""
