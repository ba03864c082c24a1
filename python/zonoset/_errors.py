"""The exceptions. A file that cannot be read or written raises Python's own `OSError`."""


class Error(Exception):
    """The base of zonoset's exceptions."""

    __module__ = "zonoset"


class InputError(Error, ValueError):
    """The input is wrong. The message names the cause and, in a file, the line."""

    __module__ = "zonoset"


class LimitError(InputError):
    """The question is past a size limit."""

    __module__ = "zonoset"


class UnknownError(Error):
    """A result was used that the search ended without."""

    __module__ = "zonoset"


class InternalError(Error, RuntimeError):
    """A bug: the engine panicked, or the checker rejected the engine's own certificate."""

    __module__ = "zonoset"
