"""Each module here is one topic, with a LEAD and a `view(dataset, choices)`."""
