"""The bodies of requests and answers. They follow from `Options` and from the keys of an entity."""

from dataclasses import fields
from typing import Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError, create_model

from ...model.entities import ENTITY_KEYS, Document
from ...model.errors import BartNerError
from ...model.options import Options
from ...model.text_processor import as_document

_STRICT = ConfigDict(extra="forbid", strict=True, allow_inf_nan=False)


def _parameter(option: Any) -> Any:
    least, most = option.metadata.get("served") or map(option.metadata.get, ("ge", "le"))
    return option.type | None, Field(None, ge=least, le=most, description=option.metadata["description"])


def _typed(name: str, kind: Any) -> Any:
    if isinstance(kind, dict):
        keys: Any = {key: (_typed(key, each) | None, None) for key, each in kind.items()}
        return create_model(name.title(), **keys)
    return list[_typed(name, kind[0])] if isinstance(kind, list) else kind  # type: ignore[misc]


_RENAMED = {"label": "entity_group", "text": "word"}
Entity = _typed("entity", {_RENAMED.get(k, k): kind for k, kind in ENTITY_KEYS.items()} | {"start": int, "end": int})
Parameters: Any = create_model(
    "Parameters",
    __config__=_STRICT,
    is_split_into_words=(bool | None, Field(None, exclude=True, description="Each text is a list of words.")),
    aggregation_strategy=(str | None, Field(None, exclude=True, description="Entities always come whole.")),
    **{option.name: _parameter(option) for option in fields(Options)},
)


class Query(BaseModel):
    model_config = _STRICT

    inputs: str | list[str] | list[list[str]]
    parameters: Parameters | None = None
    options: dict[str, Any] | None = Field(None, description="Sent by some clients of the Hub. Not used.")

    def documents(self) -> tuple[list[Document], bool]:
        """And whether the inputs were one text, and not a list of them."""
        is_split = bool(self.parameters and self.parameters.is_split_into_words)
        is_one = isinstance(self.inputs, str) or (is_split and any(isinstance(word, str) for word in self.inputs[:1]))
        texts: list[Any] = [self.inputs] if is_one else list(self.inputs)
        if any(isinstance(text, list) != is_split for text in texts):
            raise BartNerError("inputs: a text is a list of words if is_split_into_words is true, and else a string")
        return list(map(as_document, texts)), is_one


def documented(body: type[BaseModel]) -> dict[str, Any]:
    """For OpenAPI, since the routes read their bodies themselves, up to the limit."""
    schema = body.model_json_schema()
    parts = schema.pop("$defs", {})

    def whole(node: Any) -> Any:
        if isinstance(node, dict):
            return whole(parts[node["$ref"].split("/")[-1]]) if "$ref" in node else {k: whole(node[k]) for k in node}
        return list(map(whole, node)) if isinstance(node, list) else node

    return {"requestBody": {"required": True, "content": {"application/json": {"schema": whole(schema)}}}}


def cause_of(error: ValidationError) -> str:
    """The first fault, without the value that caused it."""
    fault = error.errors(include_input=False)[0]
    place = [str(part)[:100] for part in fault["loc"]]
    if place[:1] == ["inputs"] and place[1:]:
        return "inputs: expected a text or a list of texts"
    if place[:2] == ["parameters", "labels"]:
        return "parameters.labels: expected a list of names, or an object of names and descriptions"
    return f"{'.'.join(place) or 'the body'}: {fault['msg']}"
