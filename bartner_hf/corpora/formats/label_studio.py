"""Label Studio: the full, JSON-MIN and CSV exports, and tasks with pre-annotations. Offsets count characters."""

from collections.abc import Iterable, Iterator
from typing import TextIO

from ...files.json_records import write_json_array
from ...model.entities import Document
from ...model.errors import BartNerError
from ..answers import Answer
from ..offsets import Mention, OffsetCheck
from ..reading import ReadState
from ..record_shapes import ENTITY_KEYS, holds_entities
from ..records import Record, field, first_item, items, make_document, name_in, offset_pair, other_keys
from ..writing import Writing
from .label_studio_tasks import ADDRESS, ID_KEY, is_skipped, keeps_unannotated, results_of, text_key_of, time_of


def _region_keys(record: Record) -> list[str]:
    """JSON-MIN puts regions under the names of the project's own controls."""
    return [key for key in record if isinstance(first := first_item(record, key), dict) and "labels" in first]


def _is_task(record: Record) -> bool:
    return isinstance(record.get("data"), dict) and "text" not in record


def matches(record: Record) -> bool:
    if _is_task(record) or _region_keys(record):
        return True
    return "annotation_id" in record and not any(holds_entities(record.get(key)) for key in ENTITY_KEYS)


def parse(record: Record, id: str, reading: ReadState) -> Iterator[Document | Answer]:
    if is_skipped(record):
        reading.note("tasks that their annotators skipped, left out")
        return
    if _is_task(record):
        data, results = record["data"], results_of(record, reading)
        if results is None:
            return
        spans = [result for result in results if isinstance(result.get("value"), dict) and "labels" in result["value"]]
        regions = [result["value"] | {"score": result.get("score")} for result in spans]
        reading.note("results that are not labelled spans, such as relations, left out", len(results) - len(regions))
        targets = [result.get("to_name") for result in spans]
    else:
        keys = _region_keys(record)
        data, regions, targets = other_keys(record, *keys), [r for key in keys for r in items(record, key, dict)], []
        if not regions and record.get("annotation_id", 0) in (None, "") and not keeps_unannotated(reading):
            return
    if any(target != targets[0] for target in targets):
        raise BartNerError("the task has labels on several texts")
    text_key = text_key_of(data, targets[:1], reading)
    text = field(data, text_key, str)
    mentions = [mention for number, region in enumerate(regions, 1) for mention in _mentions(region, number)]
    check = OffsetCheck(text, mentions, reading)
    if ADDRESS.fullmatch(text) and not check.agreeing:
        advice = f'put the content of the file in "{text_key[:80]}"'
        raise BartNerError(f"the export has no text for this task, only the address of a file; {advice}")
    id = name_in(data, ID_KEY) or name_in(data, "id") or id
    document = make_document(id, text, map(check.entity, mentions), extra=other_keys(data, text_key, ID_KEY))
    task = name_in(record, "id") if "annotation_id" in record else None
    yield document if task is None else Answer(("label-studio", task), document, time_of(record))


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
        data = {**document.extra, "text": document.text, ID_KEY: document.id}
        return {"data": data, "predictions": [{"model_version": "bartner", "result": results}]}

    write_json_array(map(task, documents), stream)
