"""The static site: a second host of the same views, written out as files."""
