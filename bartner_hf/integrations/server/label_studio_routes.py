"""The routes of a Label Studio ML backend. It sends the project's configuration each time, so nothing is kept."""

from typing import Any

from fastapi import FastAPI, Request

from ...model.errors import BartNerError
from ..label_studio import controls_of, prediction
from .protocol import Predict, Setup, documented
from .service import Service


def add_label_studio(app: FastAPI, service: Service, config: Any, version: str) -> None:
    @app.post("/setup", tags=["Label Studio"], openapi_extra=documented(Setup))
    async def setup(request: Request) -> dict[str, str]:
        """Check that the model can label this project."""
        controls_of((await service.read(request, Setup)).label_config, config)
        return {"model_version": version}

    @app.post("/predict", tags=["Label Studio"], openapi_extra=documented(Predict))
    async def predict(request: Request) -> dict[str, Any]:
        """A prediction for each task. One without a text gets an `error` and the score 0."""
        body = await service.read(request, Predict)
        controls = controls_of(body.label_config, config)
        service.check_count(len(body.tasks) * len(controls))
        results: list[list[dict[str, Any]]] = [[] for _ in body.tasks]
        faults = {}
        for control in controls:
            texts = {}
            for number, task in enumerate(body.tasks):
                try:
                    texts[number] = control.text_of(task.data)
                except BartNerError as error:
                    faults[number] = {"score": 0.0, "error": str(error)}
            found = await service.tag(list(texts.values()), {"labels": control.asked.labels})
            for (number, text), entities in zip(texts.items(), found, strict=True):
                results[number] += control.results(text, entities)
        return {"results": [prediction(own, version) | faults.get(number, {}) for number, own in enumerate(results)]}

    @app.post("/webhook", tags=["Label Studio"])
    async def webhook(request: Request) -> dict[str, str]:
        """Label Studio tells of each new annotation. The model does not learn from them."""
        return {"status": "ignored"}
