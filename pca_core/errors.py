"""These are the errors that the core raises on purpose."""


class InputError(ValueError):
    """The input cannot be used.

    The message gives the value and the remedy, in words for a student.
    """


class NoFaceError(InputError):
    """No face was found in a photo."""
