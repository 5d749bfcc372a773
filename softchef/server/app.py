"""The application: the routes, the page and the guard before them."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from http import HTTPStatus
from pathlib import Path
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from softchef.server import adapting, completing, cooks, library, routes, tasks
from softchef.server.guard import Access, Guard
from softchef.server.kitchen import Kitchen, Setup
from softchef.server.refusals import Refusal

_PAGE = Path(__file__).parent / "data"
_MOST_FAULTS = 3
_TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


class _PageFiles(StaticFiles):
    """The system's table of types is not used: on some Windows machines it calls scripts plain text."""

    def file_response(self, full_path: Any, *arguments: Any, **options: Any) -> Response:
        response = super().file_response(full_path, *arguments, **options)
        response.headers["Content-Type"] = f"{_TYPES[Path(full_path).suffix]}; charset=utf-8"
        return response


def create_app(setup: Setup | None = None, access: Access | None = None, workers: int = 0) -> FastAPI:
    """With no `workers`, threads of this process do the work."""

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        app.state.kitchen = kitchen = Kitchen(setup or Setup(), workers)
        try:
            await kitchen.warm(tasks.warm_up)
            yield
        finally:
            kitchen.close()

    app = FastAPI(
        title="softchef",
        version="1",
        description="Find a recipe for what you want, avoid and have, and adapt it.",
        lifespan=lifespan,
        # FastAPI's own pages load their scripts from another site.
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        exception_handlers=dict.fromkeys(
            (Refusal, RequestValidationError, HTTPException, Exception), _refused
        ),
    )
    app.state.access = access or Access()
    app.add_middleware(Guard, access=app.state.access)
    for router in (
        routes.contest,
        routes.public,
        adapting.router,
        completing.router,
        library.public,
        library.private,
        cooks.router,
    ):
        app.include_router(router)
    app.mount("/static", _PageFiles(directory=_PAGE))

    @app.api_route("/", methods=["GET", "HEAD"], include_in_schema=False)
    async def page() -> Response:
        return FileResponse(_PAGE / "index.html", media_type=_TYPES[".html"])

    @app.get("/docs", include_in_schema=False)
    async def docs() -> Response:
        return FileResponse(_PAGE / "docs.html", media_type=_TYPES[".html"])

    return app


async def _refused(request: Request, error: Exception) -> Response:
    if isinstance(error, RequestValidationError):
        # The values are not echoed: one may be a megabyte long.
        faults = (
            f"{'.'.join(map(str, fault['loc'][1:] or fault['loc'])):.100}: {fault['msg']}"
            for fault in error.errors()[:_MOST_FAULTS]
        )
        error = Refusal(HTTPStatus.BAD_REQUEST, f"{'; '.join(faults)}; /docs describes each request")
    elif isinstance(error, HTTPException):
        error = Refusal(error.status_code, f"{error.detail}; /docs describes each request")
    if not isinstance(error, Refusal):
        error = Refusal(HTTPStatus.INTERNAL_SERVER_ERROR, "softchef failed; the server's log has the details")
    return error.response(request.scope["path"])
