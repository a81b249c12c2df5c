"""This package follows a face through a video, with a basis that learns."""
