"""Why a request was not answered, in a form that crosses from a worker process to the client."""

from collections.abc import Sequence
from http import HTTPStatus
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
    """`food` is a name that no food has, and `nearest` what it may have meant."""

    def __init__(self, status: int, message: str, food: str = "", nearest: Sequence[str] = ()) -> None:
        super().__init__(status, message, food, nearest)
        self.status, self.message = HTTPStatus(status), plain(message[:_LONGEST_MESSAGE])
        self.food, self.nearest = plain(food[:_LONGEST_MESSAGE]), list(nearest)

    def element(self) -> str:
        return f'<cccError status="{self.status.value}">{escape(self.message)}</cccError>\n'

    def response(self, path: str) -> Response:
        """XML where the client expects the contest's, and JSON elsewhere."""
        headers = _HEADERS.get(self.status)
        if path == "/ccc":
            return Response(XML_HEAD + self.element(), self.status, headers, XML)
        unknown = {"food": self.food, "nearest": self.nearest} if self.food else {}
        return JSONResponse({"error": self.message, **unknown}, self.status, headers)
