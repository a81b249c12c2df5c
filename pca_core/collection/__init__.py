"""This package holds the set that a class builds from its own faces, in memory only."""
