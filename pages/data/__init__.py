"""Data: built-in sets, a visitor's own, and exports."""
