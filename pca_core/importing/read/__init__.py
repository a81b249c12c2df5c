"""The first step finds what is in the files. Start at `files.py`."""
