"""Beyond PCA: where PCA fails, and what helps."""
