"""Telling who a face is, after Turk and Pentland (1991), and experiments on that."""
