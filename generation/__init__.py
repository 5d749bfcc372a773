"""A neural writer of recipe steps, personalised by the cook's history. torch loads with the first Writer."""

from generation.errors import WriterError
from generation.request import Request, Written, read_requests
from generation.writer import Writer

__all__ = ["Request", "Writer", "WriterError", "Written", "read_requests"]
