"""The application: the Hub's inference protocol, the page, and what an operator watches."""

import hashlib
from base64 import b64encode
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import HTMLResponse, JSONResponse
from jinja2 import Environment, PackageLoader
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from pydantic import ValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from ... import __version__
from ...display.marks import marks_of
from ...display.page import View
from ...limits import ServerLimits
from ...model.entities import Document
from ...model.errors import BartNerError
from ...model.tagging import results_of
from .label_studio import add_label_studio
from .protocol import Entity, Query, cause_of, documented
from .service import LOG, Service

_LIMITS = ServerLimits()


def create_app(
    ner: Any, *, name: str = "bartner", limits: ServerLimits = _LIMITS, api_key: str | None = None, **defaults: Any
) -> FastAPI:
    """An ASGI application over a pipeline. `defaults` are options for the requests that do not give them."""
    usual, service = ner.options.but(**defaults), Service(ner, limits, api_key)
    ner.tag([Document("", "Ready.")], usual)  # refuses bad defaults now, and spares the first request the warming up
    threshold = ner.threshold if usual.threshold is None else usual.threshold
    # FastAPI's own pages of documentation load their scripts from another site.
    app = FastAPI(title="bartner", version=__version__, docs_url=None, redoc_url=None)
    app.add_middleware(service.metrics.middleware)
    for kind in (HTTPException, BartNerError, ValidationError, ClientDisconnect):
        app.add_exception_handler(kind, _refusal)
    html, headers = _page()

    async def tagged(request: Request) -> tuple[list[Document], bool]:
        query = Query.model_validate_json(await service.read(request))
        documents, is_one = query.documents()
        if len(documents) > limits.max_texts:
            raise HTTPException(413, f"the request has {len(documents):,} texts and the limit is {limits.max_texts:,}")
        options = usual.but(**query.parameters.model_dump()) if query.parameters else usual
        return await service.tag(request, documents, options), is_one

    @app.post("/", response_model=list[Entity] | list[list[Entity]], openapi_extra=documented(Query))  # type: ignore[valid-type]
    async def tag(request: Request) -> Response:
        """The entities of a text, or a list of them for each of several texts."""
        documents, is_one = await tagged(request)
        return JSONResponse(results_of(documents[0]) if is_one else list(map(results_of, documents)))

    @app.post("/view", openapi_extra=documented(Query))
    async def draw(request: Request) -> dict[str, Any]:
        """The entities of one text, and the HTML that draws them."""
        documents, is_one = await tagged(request)
        if not is_one:
            raise BartNerError("inputs: expected one text")
        view = View([(documents[0], marks_of(documents[0]))], threshold=threshold)
        return {"entities": results_of(documents[0]), "html": await run_in_threadpool(view._repr_html_)}

    @app.get("/", response_class=HTMLResponse)
    async def page() -> Response:
        return HTMLResponse(html, headers=headers)

    @app.get("/info")
    async def info(request: Request) -> dict[str, Any]:
        """The model, its labels and threshold, and the limits."""
        service.check_key(request)
        labels = list(usual.labels or ner.config.labels)
        return {"model": name, "open": ner.config.is_open, "labels": labels, "threshold": threshold} | vars(limits)

    @app.get("/health")
    async def health() -> dict[str, str]:
        return {"status": "UP"}

    @app.get("/metrics", response_class=Response)
    async def metrics() -> Response:
        return Response(generate_latest(service.metrics.registry), media_type=CONTENT_TYPE_LATEST)

    add_label_studio(app, service, usual, name)
    return app


async def _refusal(request: Request, error: Exception) -> Response:
    if isinstance(error, ClientDisconnect):
        error = HTTPException(499, "the client left before its answer")
    if not isinstance(error, HTTPException):
        error = HTTPException(422, cause_of(error) if isinstance(error, ValidationError) else str(error))
    if "Label Studio" in getattr(route := request.scope.get("route"), "tags", ()):  # which shows its user no cause
        LOG.warning("%s was refused: %a", getattr(route, "path", ""), error.detail)
    return JSONResponse({"error": error.detail}, error.status_code, error.headers)


def _page() -> tuple[str, dict[str, str]]:
    """With a policy that lets the page's own script run, and no other."""
    templates = Environment(loader=PackageLoader(__package__, "."), autoescape=True)
    digest = b64encode(hashlib.sha256(templates.get_template("page.js").render().encode()).digest()).decode()
    policy = f"default-src 'none'; script-src 'sha256-{digest}'; style-src 'unsafe-inline'; connect-src 'self'"
    return templates.get_template("page.jinja").render(), {"Content-Security-Policy": f"{policy}; img-src data:"}
