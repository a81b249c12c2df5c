"""Finding a face in a photo and putting it into a data set's frame. Start at `alignment`."""
