"""Each module here is one experiment on where PCA fails and what helps."""
