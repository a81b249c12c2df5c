"""The topics, by their names in a link. Each has a LEAD and a `view(dataset, choices)`."""
