"""The application: the Hub's inference protocol, the page, and what an operator watches."""

import hashlib
from base64 import b64encode
from typing import Any

from fastapi import FastAPI, HTTPException, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import HTMLResponse, JSONResponse
from jinja2 import Environment, PackageLoader
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from starlette.exceptions import HTTPException as AnyHTTPException

from ... import __version__
from ...display.page import view
from ...model.errors import BartNerError
from ...model.tagging import threshold_of
from .label_studio_routes import add_label_studio
from .limits import Limits
from .protocol import Entity, Query, documented
from .service import Service

_USUAL_LIMITS = Limits()


def create_app(
    ner: Any, *, name: str = "bartner", limits: Limits = _USUAL_LIMITS, api_key: str | None = None, **defaults: Any
) -> FastAPI:
    """An ASGI application over a pipeline. `defaults` are options for the requests that do not give them."""
    defaults = {option: value for option, value in defaults.items() if value is not None}
    ner("Ready.", **defaults)  # refuses bad defaults now, and spares the first request the warming up
    service, config = Service(ner, limits, api_key), ner.model.config
    # FastAPI's own pages of documentation load their scripts from another site.
    app = FastAPI(title="bartner", version=__version__, docs_url=None, redoc_url=None)
    app.add_middleware(service.metrics.middleware)
    app.add_exception_handler(AnyHTTPException, _refusal)
    app.add_exception_handler(BartNerError, _refusal)
    html, headers = _page()

    @app.post("/", response_model=list[Entity] | list[list[Entity]], openapi_extra=documented(Query))
    async def tag(request: Request) -> Response:
        """The entities of a text, or a list of them for each of several texts."""
        query = await service.read(request, Query)
        is_one, options = query.is_one_text(), defaults | query.call_options()
        found = await service.tag([query.inputs] if is_one else list(query.inputs), options)
        return JSONResponse(found[0] if is_one else found)

    @app.post("/view", openapi_extra=documented(Query))
    async def draw(request: Request) -> dict[str, Any]:
        """The entities of one text, and the HTML that draws them."""
        query = await service.read(request, Query)
        if not query.is_one_text():
            raise HTTPException(422, "inputs: expected one text")
        (found,) = await service.tag([query.inputs], defaults | query.call_options())
        return {"entities": found, "html": await run_in_threadpool(lambda: view((query.inputs, found))._repr_html_())}

    @app.get("/", response_class=HTMLResponse)
    async def page() -> Response:
        return HTMLResponse(html, headers=headers)

    @app.get("/info")
    async def info(request: Request) -> dict[str, Any]:
        """The model, its labels and threshold, and the limits."""
        service.check_key(request)
        labels, threshold = defaults.get("labels", config.labels), threshold_of(ner.model, defaults.get("threshold"))
        return {"model": name, "open": config.is_open, "labels": list(labels), "threshold": threshold} | vars(limits)

    @app.get("/health")
    async def health() -> dict[str, str]:
        return {"status": "UP"}

    @app.get("/metrics", response_class=Response)
    async def metrics() -> Response:
        return Response(generate_latest(service.metrics.registry), media_type=CONTENT_TYPE_LATEST)

    add_label_studio(app, service, config, name)
    return app


async def _refusal(request: Request, error: Exception) -> Response:
    if isinstance(error, AnyHTTPException):
        return JSONResponse({"error": error.detail}, error.status_code, error.headers)
    return JSONResponse({"error": str(error)}, 422)


def _page() -> tuple[str, dict[str, str]]:
    """With a policy that lets the page's own script run, and no other."""
    templates = Environment(loader=PackageLoader(__package__, "."), autoescape=True)
    digest = b64encode(hashlib.sha256(templates.get_template("page.js").render().encode()).digest()).decode()
    policy = f"default-src 'none'; script-src 'sha256-{digest}'; style-src 'unsafe-inline'; connect-src 'self'"
    return templates.get_template("page.jinja").render(), {"Content-Security-Policy": f"{policy}; img-src data:"}
