"""Track: following a face through a video."""
