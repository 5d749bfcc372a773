"""Why a request was not answered, in a form that crosses from a worker process to the client."""

from http import HTTPStatus
from typing import Any
from xml.sax.saxutils import escape

from starlette.responses import JSONResponse, Response

from ontologies.names import plain

XML = "application/xml; charset=utf-8"
XML_HEAD = '<?xml version="1.0" encoding="utf-8"?>\n'

_LONGEST_MESSAGE = 1000
_HEADERS = {
    HTTPStatus.UNAUTHORIZED: {"WWW-Authenticate": "Bearer"},
    HTTPStatus.SERVICE_UNAVAILABLE: {"Retry-After": "2"},
}


class Refusal(Exception):
    """`details` are the other fields of `models.Problem`."""

    def __init__(self, status: int, message: str, **details: Any) -> None:
        super().__init__(status, message)
        self.status, self.message = HTTPStatus(status), _short(message)
        self.details = {
            name: _short(each) if isinstance(each, str) else each for name, each in details.items()
        }

    def element(self) -> str:
        return f'<cccError status="{self.status.value}">{escape(self.message)}</cccError>\n'

    def response(self, path: str) -> Response:
        """XML where the client expects the contest's, and JSON elsewhere."""
        headers = _HEADERS.get(self.status)
        if path == "/ccc":
            return Response(XML_HEAD + self.element(), self.status, headers, XML)
        return JSONResponse({"error": self.message, **self.details}, self.status, headers)


def _short(text: str) -> str:
    return plain(text[:_LONGEST_MESSAGE])
