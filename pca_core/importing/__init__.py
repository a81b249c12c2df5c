"""A user's own set: files -> `reading` -> `Album` -> `preparation` -> `Dataset`."""
