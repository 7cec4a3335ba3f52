"""A Label Studio ML backend. It is sent the project's configuration each time, so nothing is kept."""

import hashlib
import json
import re
from collections.abc import Iterator
from functools import cache, partial
from typing import Any, NamedTuple
from xml.etree import ElementTree

from fastapi import FastAPI, Request
from fastapi.concurrency import run_in_threadpool
from pydantic import AliasChoices, BaseModel, Field

from ...corpora.formats.label_studio_tasks import ADDRESS
from ...loading.pipelines import fingerprint_of
from ...model.entities import Document
from ...model.errors import BartNerError
from ...model.options import Options
from ..label_names import ask_for
from .protocol import documented
from .service import LOG, Service

_ONLY_TEXTS = "addresses are never fetched, so import the texts themselves"


class Control(NamedTuple):
    """A `<Labels>` tag, with the `<Text>` that it labels. `names` has the project's name for each label."""

    name: str
    to_name: str
    key: str
    names: dict[str, str]
    options: Options

    def text_of(self, task: dict[str, Any], most_characters: int) -> str:
        value: Any = task.get("data")
        # The second is the key of texts that were imported before the set-up.
        whole = [key for key in (self.key, "$undefined$") if isinstance(value, dict) and key in value]
        for part in whole[:1] or self.key.split("."):
            value = value.get(part) if isinstance(value, dict) else None
        if not isinstance(value, str) or len(value) > most_characters:
            raise BartNerError(f'the task has no text under "{self.key}", or one over {most_characters:,} characters')
        if ADDRESS.fullmatch(value):
            raise BartNerError(f"the task has only the address of a file: {_ONLY_TEXTS}")
        return value.encode(errors="replace").decode()  # a lone surrogate becomes "?", and offsets hold

    def results(self, document: Document) -> Iterator[dict[str, Any]]:
        """A region cannot have a gap, so each fragment is one, and relations link them."""
        for number, entity in enumerate(document.entities):
            id, labels = f"{self.name}-{number}-", [self.names[entity.label]]
            region = {"type": "labels", "from_name": self.name, "to_name": self.to_name, "score": entity.score}
            for part, (start, end) in enumerate(entity.spans):
                value = {"start": start, "end": end, "text": document.text[start:end], "labels": labels}
                yield {"id": (own := f"{id}{part}"), **region, "value": value}
                if part:
                    yield {"type": "relation", "from_id": f"{id}{part - 1}", "to_id": own, "direction": "right"}


def controls_of(configuration: str, config: Any, usual: Options) -> list[Control]:
    """The controls of a project's labelling configuration that the model with `config` has labels for."""
    if "<!DOCTYPE" in configuration:
        raise BartNerError("the labelling configuration must not have a DOCTYPE")
    try:
        root = ElementTree.fromstring(configuration.strip())
    except (ElementTree.ParseError, UnicodeError) as error:
        raise BartNerError(f"the labelling configuration is not XML: {error}") from None
    texts, controls = {text.get("name"): text for text in root.iter("Text")}, []
    described = usual.labels if isinstance(usual.labels, dict) else {}
    for tag in (each for each in root.iter("Labels") if each.get("toName", "") in texts):
        text = texts[to_name := tag.attrib["toName"]]
        if text.get("valueType") == "url":
            raise BartNerError(f'<Text name="{to_name}"> has valueType="url": {_ONLY_TEXTS}')
        if not re.fullmatch(r"\$[\w.]+", key := text.get("value", "")) or text.get("encoding", "none") != "none":
            raise BartNerError(f'<Text name="{to_name}"> must show one field as it is, such as value="$text"')
        # Label Studio stores a label's alias, if it has one, and shows its value.
        shown = {each.get("alias") or value: value for each in tag.iter("Label") if (value := each.get("value"))}
        wanted = {name: described.get(name) or (None if value == name else value) for name, value in shown.items()}
        asked = ask_for(config, wanted)
        controls.append(Control(tag.get("name", ""), to_name, key[1:], asked.names, usual.but(labels=asked.labels)))
    if not controls:
        raise BartNerError("the labelling configuration has no <Labels> for a <Text>")
    if not (controls := [control for control in controls if control.names]):
        known = "" if config.is_open else f", which has {', '.join(config.labels[:50])}. `general` takes any labels"
        raise BartNerError(f"the project has no <Label> for this model{known}")
    return controls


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
            for document in await service.tag(request, documents, control.options):
                own = predictions[int(document.id)]
                own["result"] += control.results(document)
                own["score"] = min([own["score"], *(entity.score for entity in document.entities)])
        return {"results": predictions}

    @app.post("/webhook", tags=["Label Studio"])
    async def webhook() -> dict[str, str]:
        """Label Studio tells of each new annotation. The model does not learn from them."""
        return {"status": "ignored"}
