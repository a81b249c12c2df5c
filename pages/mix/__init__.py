"""The feature Mix lets a visitor move through face space."""
