"""The static site: the same views as the app has, written out as files."""
