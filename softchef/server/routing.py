"""What every group of routes needs: the workers, and whether a request has the token."""

from typing import Annotated, Any

from fastapi import APIRouter, Depends, Request
from fastapi.security import HTTPBearer

from softchef.server import models
from softchef.server.kitchen import Kitchen

_PROBLEM: dict[int | str, dict[str, Any]] = {"default": {"model": models.Problem, "description": "Refused"}}


async def _kitchen(request: Request) -> Kitchen:
    return request.app.state.kitchen


async def _is_trusted(request: Request) -> bool:
    return request.app.state.access.trusts(request)


async def require_trust(request: Request) -> None:
    request.app.state.access.require(request)


Workers = Annotated[Kitchen, Depends(_kitchen)]
Trusted = Annotated[bool, Depends(_is_trusted)]


def api_router(tag: str, *, is_private: bool = False) -> APIRouter:
    # The first only shows the token in the OpenAPI document.
    checks = [Depends(HTTPBearer(auto_error=False, scheme_name="token")), Depends(require_trust)]
    return APIRouter(prefix="/api", tags=[tag], responses=_PROBLEM, dependencies=checks if is_private else [])
