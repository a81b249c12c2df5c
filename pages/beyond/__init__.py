"""The feature Beyond PCA shows where PCA fails, and what helps."""
