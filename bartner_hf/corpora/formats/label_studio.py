"""Label Studio: the full, JSON-MIN and CSV exports, and tasks with pre-annotations. Offsets count characters."""

from collections.abc import Iterable, Iterator
from typing import Any

from ...model.entities import Document
from ...model.errors import BartNerError
from ..answers import Answer
from ..offsets import Mention, OffsetCheck, keys_of_note
from ..reading import ReadState
from ..record_shapes import ENTITY_KEYS, holds_entities
from ..records import Record, field, first_item, items, make_document, name_in, offset_pair, other_keys
from ..writing import Writing, note_of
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
        regions = [each["value"] | {key: each.get(key) for key in ("id", "score", "meta")} for each in spans]
        relations = _add_choices_and_relations(results, regions, reading)
        targets = [result.get("to_name") for result in spans]
    else:
        keys = _region_keys(record)
        data, regions = other_keys(record, *keys), [r for key in keys for r in items(record, key, dict)]
        targets, relations = [], []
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
    document = make_document(id, text, check.entities(relations), extra=other_keys(data, text_key, ID_KEY))
    task = name_in(record, "id") if "annotation_id" in record else None
    yield document if task is None else Answer(("label-studio", task), document, time_of(record))


def _add_choices_and_relations(results: list[Any], regions: list[Any], reading: ReadState) -> list[Any]:
    """A choice that was made for a region becomes its attribute. Returns the relations."""
    by_id, relations = {str(region["id"]): region for region in regions if region["id"]}, []
    for result in results:
        value = result["value"] if isinstance(result.get("value"), dict) else {}
        if result.get("type") == "relation":
            ends, direction = (result.get("from_id"), result.get("to_id")), str(result.get("direction"))
            pairs = {"left": [ends[::-1]], "bi": [ends, ends[::-1]]}.get(direction, [ends])
            labels = items(result, "labels", str) or [""]
            relations += [(label, *pair, result.get("score")) for label in labels for pair in pairs]
        elif value.get("choices") and (region := by_id.get(str(result.get("id")))):
            region.setdefault("choices", {})[str(result.get("from_name"))] = ", ".join(items(value, "choices", str))
        else:
            reading.note(
                "results that are no labelled spans, their choices or relations, left out", "labels" not in value
            )
    return relations


def _mentions(region: Record, number: int) -> list[Mention]:
    name = f"region {number}"
    spans = [offset_pair([region.get("start"), region.get("end")], name)]
    quoted = region["text"] if isinstance(region.get("text"), str) else None
    note = first_item(region["meta"], "text") if isinstance(region.get("meta"), dict) else None
    further = keys_of_note(note) if isinstance(note, str) else {}
    further |= {"attributes": region["choices"]} if region.get("choices") else {}
    labels = items(region, "labels", str) or [""]
    return [Mention(name, label, spans, quoted, region.get("score"), further, region.get("id")) for label in labels]


def _results(document: Document, writing: Writing) -> Iterator[dict[str, Any]]:
    """For Label Studio's named entity template, whose controls are named "label" and "text"."""
    rows = writing.rows(document)
    for number, (entity, row) in enumerate(rows, 1):
        value = {"start": entity.start, "end": entity.end, "text": entity.text_in(document.text)}
        result = {"id": f"T{number}", "from_name": "label", "to_name": "text", "type": "labels"}
        meta = {"meta": {"text": [note]}} if (note := note_of(row)) else {}
        yield result | {"value": value | {"labels": [entity.label]}} | _score(row) | meta
    for number, (entity, row) in enumerate(rows, 1):
        for each in row["relations"] if entity.relations else ():
            ends = {"from_id": f"T{number}", "to_id": f"T{each['to'] + 1}"}
            yield ends | {"type": "relation", "direction": "right", "labels": [each["label"]]} | _score(each)


def _score(row: Record) -> dict[str, Any]:
    return {"score": row["score"]} if "score" in row else {}


def write(documents: Iterable[Document], writing: Writing) -> Iterator[Record]:
    for document in documents:
        data = {**document.extra, "text": document.text, ID_KEY: document.id}
        yield {"data": data, "predictions": [{"model_version": "bartner", "result": [*_results(document, writing)]}]}
