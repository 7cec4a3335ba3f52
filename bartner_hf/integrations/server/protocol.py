"""The bodies of requests and answers."""

from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError


class Parameters(BaseModel):
    """The pipeline's options. Those that set the cost of a text have an upper limit."""

    model_config = ConfigDict(extra="forbid", strict=True, allow_inf_nan=False)

    labels: list[str] | dict[str, str | None] | None = None
    threshold: Annotated[float, Field(ge=0, le=1)] | None = None
    nested: bool | None = None
    ignore_labels: list[str] | None = None
    newline_ends_sentence: bool | None = None
    is_split_into_words: bool | None = None
    stride: Annotated[int, Field(ge=0)] | None = None
    batch_size: Annotated[int, Field(ge=1, le=256)] | None = None
    decoding: str | None = None
    num_beams: Annotated[int, Field(ge=1, le=16)] | None = None
    length_penalty: Annotated[float, Field(ge=-10, le=10)] | None = None
    max_new_tokens: Annotated[int, Field(ge=1, le=1024)] | None = None
    constrained: bool | None = None
    use_cache: bool | None = None
    aggregation_strategy: Annotated[str | None, Field(exclude=True, description="Entities always come whole.")] = None


class Query(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    inputs: str | list[str] | list[list[str]]
    parameters: Parameters | None = None
    options: Annotated[dict[str, Any] | None, Field(description="Sent by some clients of the Hub. Not used.")] = None

    def call_options(self) -> dict[str, Any]:
        return self.parameters.model_dump(exclude_none=True) if self.parameters else {}

    def is_one_text(self) -> bool:
        is_split = bool(self.parameters and self.parameters.is_split_into_words)
        return isinstance(self.inputs, str) or (is_split and any(isinstance(word, str) for word in self.inputs[:1]))


class Entity(BaseModel):
    entity_group: str
    score: float
    word: str
    start: int
    end: int
    spans: list[tuple[int, int]]


class Setup(BaseModel):
    """From Label Studio, which sends more than is read here."""

    label_config: str = Field(alias="schema")


class Task(BaseModel):
    data: dict[str, Any]


class Predict(BaseModel):
    tasks: list[Task]
    label_config: str


def documented(body: type[BaseModel]) -> dict[str, Any]:
    """For OpenAPI, since the routes read their bodies themselves, up to the limit."""
    schema = body.model_json_schema()
    parts = schema.pop("$defs", {})

    def whole(node: Any) -> Any:
        if isinstance(node, list):
            return list(map(whole, node))
        if not isinstance(node, dict):
            return node
        return parts[node["$ref"].rpartition("/")[2]] if "$ref" in node else {k: whole(v) for k, v in node.items()}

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
