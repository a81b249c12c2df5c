"""Programs that rebuild the project's assets, run with `python -m scripts.NAME`."""
