"""The web application: the routes, the pages, and how errors are answered."""

import mimetypes
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from comet_cards.api.dispatch import refusal
from comet_cards.game import CometError
from comet_cards.game.errors import quoted
from comet_cards.server.context import Context, catalogue_of
from comet_cards.server.guard import Guard
from comet_cards.server.routes import response_of, router
from comet_cards.server.sockets import table_socket

PAGES = Path(__file__).parent.parent / "pages"


def create_asgi(context: Context) -> FastAPI:
    # Windows takes these from its registry, where they are often wrong, and browsers then refuse the modules.
    for media_type, suffix in (("text/javascript", ".js"), ("text/css", ".css"), ("image/svg+xml", ".svg")):
        mimetypes.add_type(media_type, suffix)
    asgi = FastAPI(openapi_url=None)
    asgi.state.context = context
    asgi.router.add_websocket_route("/api/tables/{code}/socket", table_socket)
    asgi.include_router(router)
    asgi.mount("/", StaticFiles(directory=PAGES, html=True))
    for kind in (CometError, RequestValidationError, HTTPException):
        asgi.add_exception_handler(kind, _answer_error)
    asgi.add_middleware(GZipMiddleware, compresslevel=3)
    asgi.add_middleware(Guard, site=context.site)
    return asgi


async def _answer_error(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return JSONResponse({"error": error.detail}, error.status_code)
    if isinstance(error, RequestValidationError):
        first = error.errors()[0]
        error = CometError(f"{quoted('.'.join(map(str, first['loc'])))}: {first['msg']}")
    assert isinstance(error, CometError)
    return response_of(refusal(error, catalogue_of(request)))
