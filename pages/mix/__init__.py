"""Mix: moving through face space."""
