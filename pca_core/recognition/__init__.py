"""This package recognises faces, after Turk and Pentland (1991), and tests how well."""
