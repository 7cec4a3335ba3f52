"""The bodies of requests and answers. They follow from `Options` and from the keys of an entity."""

from dataclasses import fields, replace
from typing import Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError, create_model

from ...limits import MAX_DRAWN_NESTING, check_nesting
from ...model.entities import ENTITY_KEYS, PLACE_KEYS, Document
from ...model.errors import BartNerError
from ...model.options import Options
from ...model.results import with_results
from ...model.text_processor import as_document

STRICT = ConfigDict(extra="forbid", strict=True, allow_inf_nan=False)
_EXPECTED = dict.fromkeys(("labels", "attributes", "add"), "descriptions") | {"relations": "the two labels they join"}
_FORM = {
    "type": "object",
    "required": ["file"],
    "properties": {
        "file": {"type": "array", "items": {"type": "string", "format": "binary"}},
        "parameters": {"type": "string", "description": "As JSON."},
    },
}


def _parameter(option: Any) -> Any:
    least, most = option.metadata.get("served") or map(option.metadata.get, ("ge", "le"))
    return option.type | None, Field(None, ge=least, le=most, description=option.metadata["description"])


def _typed(name: str, kind: Any) -> Any:
    if isinstance(kind, dict):
        keys: Any = {key: (_typed(key, each) | None, None) for key, each in kind.items()}
        return create_model(name.title(), **keys)
    return list[_typed(name, kind[0])] if isinstance(kind, list) else kind  # type: ignore[misc]


_RENAMED = {"label": "entity_group", "text": "word"}
_OTHER_KEYS = {"start": int, "end": int} | dict.fromkeys(PLACE_KEYS, str) | {"page": int}
_ENTITY = _typed("entity", {_RENAMED.get(key, key): kind for key, kind in ENTITY_KEYS.items()} | _OTHER_KEYS)
Entities = _typed("", [_ENTITY]) | _typed("", [[_ENTITY]])
Documents = _typed("document", [{"id": str, "text": str, "entities": [_ENTITY], "unread": [str], "error": str}])
Parameters: Any = create_model(
    "Parameters",
    __config__=STRICT,
    is_split_into_words=(bool | None, Field(None, exclude=True, description="Each text is a list of words.")),
    entities=(list[Any] | None, Field(None, exclude=True, description="Taken, not found. A list for each text.")),
    aggregation_strategy=(str | None, Field(None, exclude=True, description="Entities always come whole.")),
    **{option.name: _parameter(option) for option in fields(Options)},
)


class Query(BaseModel):
    model_config = STRICT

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
        documents = [replace(as_document(text), id=str(number)) for number, text in enumerate(texts)]
        if self.parameters is None or (given := self.parameters.entities) is None:
            return documents, is_one
        if len(given := [given] if is_one else given) != len(documents):
            raise BartNerError("parameters.entities: expected one list for each text")
        return [_with_given(document, own) for document, own in zip(documents, given, strict=True)], is_one


def _with_given(document: Document, results: Any) -> Document:
    """The answer quotes each entity, so their nesting is limited."""
    check_nesting(document.id, (document := with_results(document, results)).entities, MAX_DRAWN_NESTING)
    return document


def options_of(parameters: Any, usual: Options) -> Options:
    given = parameters.model_dump() | {"given": parameters.entities is not None} if parameters else {}
    if parameters and parameters.given and not given["given"]:
        raise BartNerError("parameters.given: a text has no entities of its own, so send them as `entities`")
    return usual.but(**given)


def documented(body: type[BaseModel] | None, *, has_form: bool = False) -> dict[str, Any]:
    """For OpenAPI, since the routes read their bodies themselves, up to the limit."""
    schema = body.model_json_schema() if body else {}
    parts = schema.pop("$defs", {})

    def whole(node: Any) -> Any:
        if isinstance(node, dict):
            return whole(parts[node["$ref"].split("/")[-1]]) if "$ref" in node else {k: whole(node[k]) for k in node}
        return list(map(whole, node)) if isinstance(node, list) else node

    kinds = {"application/json": whole(schema), "multipart/form-data": _FORM if has_form else {}}
    return {"requestBody": {"required": True, "content": {name: {"schema": own} for name, own in kinds.items() if own}}}


def cause_of(error: ValidationError) -> str:
    """The first fault, without the value that caused it."""
    fault = error.errors(include_input=False)[0]
    place = [str(part)[:100] for part in fault["loc"]]
    if place[:1] == ["inputs"] and place[1:]:
        return "inputs: expected a text or a list of texts"
    place = place if error.title.endswith("Query") or error.title == "Project" else ["parameters", *place]
    if place[2:] and (expected := _EXPECTED.get(place[1])):
        return f"parameters.{place[1]}: expected a list of names, or an object of names and {expected}"
    return f"{'.'.join(place) or 'the body'}: {fault['msg']}"
