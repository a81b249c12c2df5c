"""This package gives a running app its cache, its worker, its folders and its settings."""
