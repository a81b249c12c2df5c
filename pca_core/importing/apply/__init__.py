"""The third step carries out the proposal as the user has corrected it. Start at `dataset.py`."""
