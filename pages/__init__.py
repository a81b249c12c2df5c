"""One folder a feature, over `shared`, `browser` and `server`."""
