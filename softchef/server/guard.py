"""Who may ask what. Every request passes here before any of it is parsed."""

import asyncio
import ipaddress
import json
import secrets
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from http import HTTPStatus
from typing import Any

from starlette.datastructures import MutableHeaders
from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from softchef.server import limits
from softchef.server.refusals import Refusal

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; object-src 'none'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
#: Another site may link to these, and do nothing else.
_LINKABLE = ("/", "/docs", "/ccc")
_UPLOADS = ("/api/recipes", "/api/read", "/api/adapt")


def is_loopback(host: str) -> bool:
    """Whether a name or an address can only mean this machine.

    >>> is_loopback("localhost"), is_loopback("[::1]"), is_loopback("127.0.0.1.example.org")
    (True, True, False)
    """
    try:
        return ipaddress.ip_address(host.strip("[]").removeprefix("::ffff:")).is_loopback
    except ValueError:
        return host.lower() == "localhost"


@dataclass(frozen=True)
class Access:
    """Attributes:
    host: The address on which the server listens.
    names: The names by which a proxy reaches a server on loopback.
    token: What users' data and writes need, even on loopback, which any account on the machine can reach.
    """

    host: str = "127.0.0.1"
    names: tuple[str, ...] = ()
    token: str = field(default_factory=lambda: secrets.token_urlsafe(24))

    def trusts(self, request: Request) -> bool:
        """Whether the request may read about users, and write."""
        scheme, _, given = request.headers.get("authorization", "").partition(" ")
        is_right = secrets.compare_digest(given.strip().encode(), self.token.encode())
        return is_right and bool(self.token) and scheme.lower() == "bearer"

    def require(self, request: Request) -> None:
        if not self.trusts(request):
            raise Refusal(
                HTTPStatus.UNAUTHORIZED,
                "users and writing need the token that softchef serve printed or was given; "
                "send it as the header Authorization: Bearer TOKEN",
            )

    def answers_to(self, host: str) -> bool:
        """A page whose own name was pointed at this machine still sends that name, and is known by it."""
        name = host if host.endswith("]") else host.rsplit(":", 1)[0]
        is_open_to_any = not is_loopback(self.host) and not self.names
        return is_open_to_any or is_loopback(name) or name.lower() in map(str.lower, self.names)


class Guard:
    """Middleware that turns away other sites' pages and oversized requests, and marks every response."""

    def __init__(self, app: ASGIApp, access: Access) -> None:
        self._app, self._access = app, access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return

        async def marked(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                headers["Cache-Control"] = "no-cache" if scope["path"].startswith("/static/") else "no-store"
            await send(message)

        async def replayed() -> Message:
            return unread.pop() if unread else await receive()

        request = Request(scope, receive)
        is_upload = scope["path"] in _UPLOADS and self._access.trusts(request)
        most = limits.UPLOAD_BYTES if is_upload else limits.BODY_BYTES
        try:
            self._check_sender(request)
            unread: list[Message] = [{"type": "http.request", "body": await _body(request, most)}]
        except Refusal as refusal:
            await refusal.response(scope["path"])(scope, receive, marked)
        except ClientDisconnect:
            return
        else:
            await self._app(scope, replayed, marked)

    def _check_sender(self, request: Request) -> None:
        headers, host = request.headers, request.headers.get("host", "localhost")
        if not self._access.answers_to(host):
            message = f"this server is not {host!r:.80}; call it localhost, or start it with --name"
            raise Refusal(HTTPStatus.MISDIRECTED_REQUEST, message)
        # The scheme is left out, because a proxy may have ended TLS.
        is_own = headers.get("origin", f"://{host}").partition("://")[2].lower() == host.lower()
        is_own &= headers.get("sec-fetch-site", "none") in ("none", "same-origin")
        is_link = request.method == "GET" and headers.get("sec-fetch-dest") == "document"
        if not is_own and not (is_link and request.scope["path"] in _LINKABLE):
            raise Refusal(HTTPStatus.FORBIDDEN, "another site's page may not use this server")


async def _body(request: Request, most: int) -> bytes:
    if len(request.scope["query_string"]) + len(request.scope["path"]) > limits.ADDRESS_BYTES:
        message = f"the address is over {limits.ADDRESS_BYTES >> 10} kB; POST the query instead"
        raise Refusal(HTTPStatus.REQUEST_URI_TOO_LONG, message)
    remedy = (
        "; split it" if most == limits.UPLOAD_BYTES else "; only a file sent with the token may be larger"
    )
    too_large = Refusal(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, f"the body is over {most >> 20} MB{remedy}")
    if int(request.headers.get("content-length", 0)) > most:
        raise too_large
    body = bytearray()
    try:
        async with asyncio.timeout(limits.BODY_SECONDS):
            async for chunk in request.stream():
                body += chunk
                if len(body) > most:
                    raise too_large
    except TimeoutError:
        raise Refusal(HTTPStatus.REQUEST_TIMEOUT, f"the body took over {limits.BODY_SECONDS} s") from None
    # A form on another site can send any text, but never under this type.
    is_json = request.headers.get("content-type", "").lower().partition(";")[0].strip() == "application/json"
    if body and not is_json and request.scope["path"].startswith("/api/"):
        raise Refusal(HTTPStatus.UNSUPPORTED_MEDIA_TYPE, "send JSON, with Content-Type: application/json")
    if request.scope["path"].startswith("/api/"):
        _require_nothing_dropped(request, bytes(body))
    return bytes(body)


def _require_nothing_dropped(request: Request, body: bytes) -> None:
    """FastAPI would keep only the last value of a repeated key, and an earlier one may be an allergy."""

    def require_distinct(pairs: list[tuple[str, Any]]) -> None:
        for key, count in Counter(key for key, _ in pairs).items():
            if count > 1:
                raise Refusal(HTTPStatus.BAD_REQUEST, f"{key!r:.60} is given {count} times; give it once")

    if body and request.query_params:
        raise Refusal(HTTPStatus.BAD_REQUEST, "a request with a body takes no keys in its address; move them")
    require_distinct(request.query_params.multi_items())
    # What is not JSON at all gets its message from the route.
    with suppress(ValueError, RecursionError):
        json.loads(body, object_pairs_hook=require_distinct)
