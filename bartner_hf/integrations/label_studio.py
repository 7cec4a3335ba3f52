"""Label Studio's side of an ML backend: what a project asks for, and predictions as it draws them."""

from collections.abc import Iterator
from typing import Any, NamedTuple
from xml.etree import ElementTree

from ..corpora.formats.label_studio_tasks import ADDRESS
from ..model.calls import Entities
from ..model.errors import BartNerError
from .label_names import Asked, ask_for

_ONLY_TEXTS = "addresses are never fetched, so import the texts themselves"


class Control(NamedTuple):
    """A `<Labels>` tag, with the `<Text>` that it labels."""

    name: str
    to_name: str
    key: str
    asked: Asked

    def text_of(self, data: dict[str, Any]) -> str:
        value: Any = data.get(self.key, data.get("$undefined$"))  # the key of texts imported before the set-up
        if value is None:
            value = data
            for part in self.key.split("."):
                value = value.get(part) if isinstance(value, dict) else None
        if not isinstance(value, str):
            raise BartNerError(f'the task has no text under "{self.key}"')
        if ADDRESS.fullmatch(value):
            raise BartNerError(f"the task has only the address of a file: {_ONLY_TEXTS}")
        return value

    def results(self, text: str, entities: Entities) -> Iterator[dict[str, Any]]:
        """A region cannot have a gap, so each fragment is one, and relations link them."""
        for number, entity in enumerate(entities):
            labels, names = (
                [self.asked.names[entity["entity_group"]]],
                {"from_name": self.name, "to_name": self.to_name},
            )
            for part, (start, end) in enumerate(entity["spans"]):
                id = f"{self.name}-{number}-"
                value = {"start": start, "end": end, "text": text[start:end], "labels": labels}
                yield {"id": f"{id}{part}", "type": "labels", **names, "value": value, "score": entity["score"]}
                if part:
                    yield {
                        "type": "relation",
                        "from_id": f"{id}{part - 1}",
                        "to_id": f"{id}{part}",
                        "direction": "right",
                    }


def controls_of(configuration: str, config: Any) -> list[Control]:
    """The controls of a project's labelling configuration that the model with `config` has labels for."""
    if "<!DOCTYPE" in configuration:
        raise BartNerError("the labelling configuration must not have a DOCTYPE")
    try:
        root = ElementTree.fromstring(configuration.strip())
    except ElementTree.ParseError as error:
        raise BartNerError(f"the labelling configuration is not XML: {error}") from None
    texts, controls = {text.get("name"): text for text in root.iter("Text")}, []
    for tag in root.iter("Labels"):
        if (text := texts.get(to_name := tag.get("toName", ""))) is None:
            continue
        if text.get("valueType") == "url":
            raise BartNerError(f'<Text name="{to_name}"> has valueType="url": {_ONLY_TEXTS}')
        wanted = dict(_label(label) for label in tag.iter("Label") if label.get("value"))
        key = text.get("value", "").removeprefix("$")
        controls.append(Control(tag.get("name", ""), to_name, key, ask_for(config, wanted)))
    if not controls:
        raise BartNerError("the labelling configuration has no <Labels> for a <Text>")
    if not (controls := [control for control in controls if control.asked.labels]):
        known = "" if config.is_open else f", which has {', '.join(config.labels[:50])}. `general` takes any labels"
        raise BartNerError(f"the project has no <Label> for this model{known}")
    return controls


def _label(tag: ElementTree.Element) -> tuple[str, str | None]:
    """Label Studio stores a label's alias, if it has one."""
    value, alias = tag.attrib["value"], tag.get("alias")
    return alias or value, tag.get("hint") or (value if alias else None)


def prediction(results: list[dict[str, Any]], version: str) -> dict[str, Any]:
    """A task is as sure as its least sure entity."""
    score = min((result["score"] for result in results if "score" in result), default=1.0)
    return {"result": results, "score": score, "model_version": version}
