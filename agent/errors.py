"""The error that a person can act on."""


class UserError(Exception):
    """A failure whose message names the cause and the fix, and is shown as it is, with no traceback."""
