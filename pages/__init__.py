"""Each feature has one folder here. They share `shell`, `view`, `browser` and `server`."""
