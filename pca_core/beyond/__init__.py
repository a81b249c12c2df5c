"""Experiments on where PCA fails and what helps, one module each."""
