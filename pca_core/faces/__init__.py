"""This package finds a face in a photo and aligns it to a data set. Start at `alignment`."""
