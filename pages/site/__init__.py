"""The static site has the same views as the app, written out as files."""
