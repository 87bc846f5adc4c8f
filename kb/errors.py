"""The errors that users see. Each message names the cause and the fix."""


class LexproveError(Exception):
    """Something failed that the input is not to blame for. Exit status 1."""


class InputError(LexproveError, ValueError):
    """The user's input cannot be used. Exit status 2."""
