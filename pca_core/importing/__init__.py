"""A user's own set: files -> `reading` -> `Album` -> `preparation` -> `Dataset`.

Arrays and tables take a longer way to the album: `variables` or `tables` -> `readings` -> `stacks`.
"""
