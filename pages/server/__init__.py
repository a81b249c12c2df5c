"""This package decides who can reach the server, and manages its memory and its files."""
