"""One module for each of a student's arrays, with `check_shape` and `judge`."""
