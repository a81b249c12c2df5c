"""This package reads, places, resizes and colours stacks of images."""
