"""The feature Data offers the built-in sets, takes a visitor's own, and exports files."""
