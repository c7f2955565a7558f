"""The application: its routes, its pages, and how errors are answered."""

import mimetypes
from pathlib import Path

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from comet_cards.game import CometError
from comet_cards.game.errors import quoted
from comet_cards.server.context import Context
from comet_cards.server.guard import Guard
from comet_cards.server.routes import games, lessons, pads, results, reviews, site, tables
from comet_cards.table.errors import LimitError, NotFoundError, RefusedError, StorageError

STATIC = Path(__file__).parent.parent / "pages"
_STATUS = {RefusedError: 403, NotFoundError: 404, LimitError: 429, StorageError: 507}


def create_app(context: Context) -> FastAPI:
    # Windows takes these from its registry, where they are often wrong, and browsers then refuse the modules.
    for media_type, suffix in (("text/javascript", ".js"), ("text/css", ".css"), ("image/svg+xml", ".svg")):
        mimetypes.add_type(media_type, suffix)
    app = FastAPI(openapi_url=None)
    app.state.context = context
    for routes in (site, tables, games, reviews, results, lessons, pads):
        app.include_router(routes.router)
    app.mount("/", StaticFiles(directory=STATIC, html=True))
    for kind in (CometError, RequestValidationError, HTTPException):
        app.add_exception_handler(kind, _answer_error)
    app.add_middleware(GZipMiddleware, compresslevel=5)
    app.add_middleware(Guard, site=context.site)
    return app


async def _answer_error(_: Request, error: Exception) -> JSONResponse:
    if isinstance(error, HTTPException):
        return JSONResponse({"error": error.detail}, error.status_code)
    if isinstance(error, RequestValidationError):
        first = error.errors()[0]
        cause = first.get("ctx", {}).get("error")
        place = quoted(".".join(map(str, first["loc"])))
        return JSONResponse({"error": str(cause) if isinstance(cause, CometError) else f"{place}: {first['msg']}"}, 400)
    status = next((status for kind, status in _STATUS.items() if isinstance(error, kind)), 400)
    return JSONResponse({"error": str(error)}, status)
