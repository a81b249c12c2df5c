"""The server as a whole: who can reach it, its memory, and its work between visitors."""
