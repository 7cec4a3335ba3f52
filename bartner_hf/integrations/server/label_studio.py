"""The routes of a Label Studio ML backend. It sends the project's configuration each time, so nothing is kept."""

import hashlib
import json
from functools import cache, partial
from typing import Any

from fastapi import FastAPI, Request
from fastapi.concurrency import run_in_threadpool
from pydantic import AliasChoices, BaseModel, Field

from ...loading.pipelines import fingerprint_of
from ...model.entities import Document
from ...model.errors import BartNerError
from ...model.options import Options
from .label_studio_controls import Control, controls_of
from .protocol import documented
from .service import LOG, Service, Tagging


class Project(BaseModel):
    label_config: str = Field(validation_alias=AliasChoices("label_config", "schema"))
    tasks: list[dict[str, Any]] = []


def add_label_studio(app: FastAPI, service: Service, usual: Options, name: str) -> None:
    weights = cache(partial(fingerprint_of, service.ner))

    async def read(request: Request) -> tuple[list[dict[str, Any]], list[Control], str]:
        """Label Studio skips the tasks that have a prediction of this version, so all that changes one is in it."""
        try:  # pydantic's own parser would refuse all tasks for a lone surrogate in one
            body = json.loads(await service.read(request, is_upload=True))
        except (ValueError, RecursionError):
            raise BartNerError("the body: Invalid JSON") from None
        project = Project.model_validate(body)
        controls = controls_of(project.label_config, service.ner.config, usual)
        digest = hashlib.sha256(ascii((await run_in_threadpool(weights), controls)).encode())
        return project.tasks, controls, f"{name}-{digest.hexdigest()[:12]}"

    @app.post("/setup", tags=["Label Studio"], openapi_extra=documented(Project))
    async def setup(request: Request) -> dict[str, str]:
        """Check that the model can label this project."""
        return {"model_version": (await read(request))[2]}

    @app.post("/predict", tags=["Label Studio"], openapi_extra=documented(Project))
    async def predict(request: Request) -> dict[str, Any]:
        """A prediction for each task. One without a text gets an `error` and the score 0."""
        tasks, controls, version = await read(request)
        predictions: list[dict[str, Any]] = [{"result": [], "score": 1.0, "model_version": version} for _ in tasks]
        for control in controls:
            documents = []
            for number, task in enumerate(tasks):
                try:
                    documents.append(Document(str(number), control.text_of(task, service.limits.max_body_bytes)))
                except BartNerError as error:
                    LOG.warning("task %.20a has no prediction: %s", task.get("id", number), error)
                    predictions[number] |= {"score": 0.0, "error": str(error)}
            for document in await service.run(request, Tagging(service.ner, control.options), documents):
                own = predictions[int(document.id)]
                own["result"] += control.results(document)
                own["score"] = min([own["score"], *(entity.score or 0.0 for entity in document.entities)])
        return {"results": predictions}

    @app.post("/webhook", tags=["Label Studio"])
    async def webhook() -> dict[str, str]:
        """Label Studio tells of each new annotation. The model does not learn from them."""
        return {"status": "ignored"}
