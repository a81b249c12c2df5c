"""Stacks of images: reading, placing, resizing and colouring them."""
