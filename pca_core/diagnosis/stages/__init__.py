"""Each module judges one of a student's arrays, with its function `judge`."""
