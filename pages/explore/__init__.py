"""Explore: one k and one face drive four views."""
