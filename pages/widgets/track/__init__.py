"""The parts of the Track page."""
