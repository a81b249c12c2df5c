"""These programs rebuild the project's assets. Run each with `python -m scripts.NAME`."""
