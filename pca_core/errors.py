"""The errors that the core raises on purpose."""


class InputError(ValueError):
    """Input that cannot be used. The text gives the value and the remedy, fit for a student."""


class NoFaceError(InputError):
    """A photo in which no face was found."""
