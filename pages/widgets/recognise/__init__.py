"""The two tabs of Recognise."""
