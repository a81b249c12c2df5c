"""The second step decides what the contents mean. Start at `proposal.py`."""
