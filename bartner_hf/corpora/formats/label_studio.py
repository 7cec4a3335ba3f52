"""Label Studio: the full export, the JSON-MIN export, and tasks with pre-annotations. Offsets count characters."""

from collections.abc import Iterable, Iterator
from typing import Any, TextIO

from ...files.file import UnreadableError
from ...files.folders import listed
from ...files.json_records import write_json_array
from ...model.entities import Document
from ...model.errors import BartNerError
from ..offsets import Mention, OffsetCheck
from ..reading import ReadState
from ..records import Record, field, first_item, items, make_document, name_in, offset_pair, other_keys
from ..writing import Writing

# Label Studio gives each task a new id, but keeps the task's data.
_ID_KEY = "document_id"


def _region_keys(record: Record) -> list[str]:
    """JSON-MIN puts regions under the names of the project's own controls."""
    return [key for key in record if isinstance(first := first_item(record, key), dict) and "labels" in first]


def _is_task(record: Record) -> bool:
    return isinstance(record.get("data"), dict) and "text" not in record


def matches(record: Record) -> bool:
    return _is_task(record) or "annotation_id" in record or bool(_region_keys(record))


def parse(record: Record, id: str, reading: ReadState) -> Iterator[Document]:
    if _is_task(record):
        data, results = record["data"], _results(record, reading)
        if results is None:
            reading.note("tasks that their annotators skipped, left out")
            return
        spans = [result for result in results if isinstance(result.get("value"), dict) and "labels" in result["value"]]
        regions = [result["value"] | {"score": result.get("score")} for result in spans]
        reading.note("results that are not labelled spans, such as relations, left out", len(results) - len(regions))
        targets = [result.get("to_name") for result in spans]
    else:
        keys = _region_keys(record)
        data, regions, targets = other_keys(record, *keys), [r for key in keys for r in items(record, key, dict)], []
    if any(target != targets[0] for target in targets):
        raise BartNerError("the task has labels on several texts")
    text_key = _text_key(data, targets[:1], reading)
    text = field(data, text_key, str)
    mentions = [mention for number, region in enumerate(regions, 1) for mention in _mentions(region, number)]
    entities = map(OffsetCheck(text, mentions, reading).entity, mentions)
    id = name_in(data, _ID_KEY) or name_in(data, "id") or id
    yield make_document(id, text, entities, extra=other_keys(data, text_key, _ID_KEY))


def _results(task: Record, reading: ReadState) -> list[dict[str, Any]] | None:
    """Those of the ground truth, else the last annotation, else the last prediction. None if the task was skipped."""
    annotations = items(task, "annotations", dict) or items(task, "completions", dict)
    if done := [annotation for annotation in annotations if not annotation.get("was_cancelled")]:
        reading.note("tasks with several annotations, read from the ground truth or else the last", len(done) > 1)
        return items(next((one for one in done if one.get("ground_truth")), done[-1]), "result", dict)
    if annotations:
        return None
    if isinstance(first_item(task, "predictions"), dict):
        reading.note("tasks without an annotation, read from their predictions")
        return items(items(task, "predictions", dict)[-1], "result", dict)
    reading.note("tasks without an annotation, read as having no entities")
    return []


def _text_key(data: Record, targets: list[Any], reading: ReadState) -> str:
    if reading.columns:
        return reading.columns[0]
    keys = [key for key, value in data.items() if isinstance(value, str)]
    keys = [key for key in keys if key not in (_ID_KEY, "id", "created_at", "updated_at", "annotator")]
    keys = [key for key in (*targets, "text") if key in keys][:1] or keys or ["text"]
    if len(keys) > 1:
        raise UnreadableError(f"the text could be any of {listed(keys)}; name it with --columns")
    return keys[0]


def _mentions(region: Record, number: int) -> list[Mention]:
    name = f"region {number}"
    spans = [offset_pair([region.get("start"), region.get("end")], name)]
    quoted = region["text"] if isinstance(region.get("text"), str) else None
    return [Mention(name, label, spans, quoted, region.get("score")) for label in items(region, "labels", str) or [""]]


def write(documents: Iterable[Document], stream: TextIO, writing: Writing) -> None:
    """Tasks for Label Studio's named entity template, whose controls are named "label" and "text"."""

    def task(document: Document) -> Record:
        results = []
        for number, entity in enumerate(writing.continuous(document), 1):
            quoted = entity.text_in(document.text)
            value = {"start": entity.start, "end": entity.end, "text": quoted, "labels": [entity.label]}
            result = {"id": f"T{number}", "from_name": "label", "to_name": "text", "type": "labels", "value": value}
            results.append(result if entity.score is None else {**result, "score": entity.score})
        data = {**document.extra, "text": document.text, _ID_KEY: document.id}
        return {"data": data, "predictions": [{"model_version": "bartner", "result": results}]}

    write_json_array(map(task, documents), stream)
