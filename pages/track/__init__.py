"""The feature Track follows a face through a video."""
