"""The route that redacts texts and files."""

import json
from functools import partial
from typing import Any
from urllib.parse import quote

from fastapi import FastAPI, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field

from ...model.entities import Document, entity_rows
from ...model.errors import BartNerError
from ...model.options import Options
from ...steps.redaction.documents import Copy, redact_file
from ...steps.redaction.step import Redaction
from .protocol import STRICT, documented
from .service import Service
from .uploads import documents_in, is_form, read_form

_MOST_NOTES = 20  # a proxy refuses a long header


class Redacting(BaseModel):
    model_config = STRICT

    labels: list[str] | dict[str, str | None] | None = Field(default=None, description="Replaces the default list.")
    add: list[str] | dict[str, str | None] = Field(default=[], description="Labels on top of the default list.")
    keep: list[str] = Field(default=[], description="Terms to leave.")
    numbered: bool = Field(default=False, description="Tell people apart, as PERSON_1 and PERSON_2.")
    threshold: float | None = Field(default=None, ge=0, le=1, description="A lower one removes more.")


class RedactQuery(BaseModel):
    model_config = STRICT

    inputs: str | list[str]
    parameters: Redacting | None = None


def add_redaction(app: FastAPI, service: Service) -> None:
    """The server's labels and threshold are for tagging, and must not narrow what is removed."""

    def step_for(given: Redacting) -> Redaction:
        options = Options(threshold=given.threshold)
        step = Redaction(service.ner, **given.model_dump(exclude={"threshold"}), options=options)
        if step.unfound:  # a client would see no warning
            raise BartNerError(f"this model cannot find {', '.join(step.unfound)}: serve `general`, or name the labels")
        return step

    def copy_of(step: Redaction, name: str, data: bytes) -> Copy:
        """Read first as for tagging, so that the same limits hold and a fault names its place."""
        for document in documents_in([(name, data)], service.limits):
            if "error" in document.extra:
                raise BartNerError(document.extra["error"])
        return redact_file(step, name, data)

    @app.post("/redact", openapi_extra=documented(RedactQuery, has_form=True))
    async def redact(request: Request) -> Response:
        """Each text with placeholders, and where they are. For a form with one file, that file's copy."""
        if is_form(request):
            return await redact_upload(request)
        query = RedactQuery.model_validate_json(await service.read(request))
        texts = [query.inputs] if isinstance(query.inputs, str) else query.inputs
        service.check_count(len(texts))
        step = await run_in_threadpool(step_for, query.parameters or Redacting())
        copies = await service.run(request, step, [Document("", text) for text in texts])
        rows: Any = [{"text": each.text, "entities": entity_rows(each.entities, each.text)} for each in copies]
        return JSONResponse(rows[0] if isinstance(query.inputs, str) else rows)

    async def redact_upload(request: Request) -> Response:
        files, parameters = await read_form(service, request)
        if len(files) > 1:
            raise BartNerError("send one file at a time, since the answer is its copy")
        step = await run_in_threadpool(step_for, Redacting.model_validate_json(parameters))
        copy = await service.run_alone(request, partial(copy_of, step, *files[0]))
        notes = [note[:150] for note in copy.left_out[:_MOST_NOTES]]
        notes += [f"and {len(copy.left_out) - len(notes):,} more"] if copy.left_out[_MOST_NOTES:] else []
        headers = {
            "Content-Disposition": f"attachment; filename*=UTF-8''{quote(copy.name)}",
            "Bartner-Removed": json.dumps(copy.counts),
            "Bartner-Left-Out": json.dumps(notes),
        }
        return Response(copy.data, media_type="application/octet-stream", headers=headers)
