"""Your face: a visitor's photo, rebuilt from other people's."""
