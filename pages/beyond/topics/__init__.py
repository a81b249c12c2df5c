"""The topics of Beyond PCA. Each module has a LEAD and a `show(dataset)`."""
