"""The application: the Hub's inference protocol, the page, and what an operator watches."""

import hashlib
from base64 import b64encode
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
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
from ...model.results import results_of
from .batcher import Step
from .label_studio import add_label_studio
from .protocol import Documents, Entities, Parameters, Query, cause_of, documented, options_of
from .redaction import add_redaction
from .service import LOG, Service, Tagging
from .uploads import documents_in, is_form, read_form

_LIMITS = ServerLimits()


def create_app(
    ner: Any,
    *,
    name: str = "bartner",
    limits: ServerLimits = _LIMITS,
    api_key: str | None = None,
    steps: Sequence[Step] = (),
    **defaults: Any,
) -> FastAPI:
    """An ASGI application over a pipeline. `defaults` are options for the requests that do not give them.

    `steps`, such as a `Vocabulary`, run after the model.
    """
    usual, service = ner.options.but(**defaults), Service(ner, limits, api_key)
    if usual.given:
        raise BartNerError("a server has no input with entities of its own: a request sends them as `entities`")
    Tagging(ner, usual, steps)([Document("", "Ready.")])  # refuses bad defaults now, and warms up
    threshold = ner.threshold if usual.threshold is None else usual.threshold
    # FastAPI's own pages of documentation load their scripts from another site.
    app = FastAPI(title="bartner", version=__version__, docs_url=None, redoc_url=None)
    app.add_middleware(service.metrics.middleware)
    for kind in (HTTPException, BartNerError, ValidationError, ClientDisconnect):
        app.add_exception_handler(kind, _refusal)
    html, headers = _page()

    async def tagged_texts(request: Request) -> tuple[list[Document], bool]:
        query = Query.model_validate_json(await service.read(request))
        has_entities = query.parameters and query.parameters.entities
        documents, is_one = await service.run_alone(request, query.documents) if has_entities else query.documents()
        service.check_count(len(documents))
        return await service.run(request, Tagging(ner, options_of(query.parameters, usual), steps), documents), is_one

    async def tagged_files(request: Request) -> list[Document]:
        files, given = await read_form(service, request)
        parameters = Parameters.model_validate_json(given)
        if parameters.entities is not None or parameters.is_split_into_words:
            raise BartNerError("parameters: entities and is_split_into_words are for texts, not for files")
        step = Tagging(ner, options_of(parameters, usual), steps)
        return await service.run(request, step, await service.run_alone(request, partial(documents_in, files, limits)))

    @app.post("/", response_model=Entities, openapi_extra=documented(Query))
    async def tag(request: Request) -> Response:
        """The entities of a text, or a list of them for each of several texts."""
        documents, is_one = await tagged_texts(request)
        return JSONResponse(results_of(documents[0]) if is_one else list(map(results_of, documents)))

    @app.post("/files", response_model=Documents, openapi_extra=documented(None, has_form=True))
    async def tag_files(request: Request) -> Response:
        """The text and the entities of each document in the files."""
        return JSONResponse(list(map(_row, await tagged_files(request))))

    @app.post("/view", openapi_extra=documented(Query, has_form=True))
    async def draw(request: Request) -> Response:
        """The `entities` of one text or the `documents` of files, and the HTML that draws them."""
        if is_form(request):
            answer: dict[str, Any] = {"documents": list(map(_row, documents := await tagged_files(request)))}
        else:
            documents, is_one = await tagged_texts(request)
            if not is_one:
                raise BartNerError("inputs: expected one text")
            answer, documents = {"entities": results_of(documents[0])}, [replace(documents[0], id="")]
        return JSONResponse(answer | {"html": await run_in_threadpool(_drawn, documents, threshold)})

    @app.get("/", response_class=HTMLResponse)
    async def page() -> Response:
        return HTMLResponse(html, headers=headers)

    @app.get("/info")
    async def info(request: Request) -> dict[str, Any]:
        """The model, what it is asked by default, its threshold, and the limits."""
        service.check_key(request)
        config, model = ner.config, {"model": name, "open": ner.config.is_open, "answers": bool(ner.config.answers)}
        asked = {kind: getattr(usual, kind) or getattr(config, kind) for kind in ("labels", "attributes", "relations")}
        return (
            model | {kind: list(names or ()) for kind, names in asked.items()} | {"threshold": threshold} | vars(limits)
        )

    @app.get("/health")
    async def health() -> dict[str, str]:
        return {"status": "UP"}

    @app.get("/metrics", response_class=Response)
    async def metrics() -> Response:
        return Response(generate_latest(service.metrics.registry), media_type=CONTENT_TYPE_LATEST)

    add_label_studio(app, service, usual, name)
    add_redaction(app, service)
    return app


def _row(document: Document) -> dict[str, Any]:
    return {"id": document.id, "text": document.text, "entities": results_of(document), **document.extra}


def _drawn(documents: Sequence[Document], threshold: float) -> str:
    return View([(document, marks_of(document)) for document in documents], threshold=threshold)._repr_html_()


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
    digest = b64encode(hashlib.sha256(templates.get_template("page_script.jinja").render().encode()).digest()).decode()
    policy = f"default-src 'none'; script-src 'sha256-{digest}'; style-src 'unsafe-inline'; connect-src 'self'"
    return templates.get_template("page.jinja").render(), {"Content-Security-Policy": f"{policy}; img-src data:"}
