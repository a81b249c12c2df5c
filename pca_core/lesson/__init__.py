"""This package holds the mathematics of the Learn page, in the notation of `pca_core.pca`."""
