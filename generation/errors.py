"""The package's one error."""


class WriterError(Exception):
    """Bad input to the writer or its training; the message says where, what and how to fix it."""
