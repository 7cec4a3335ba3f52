"""Which of a Label Studio task's annotations counts, and where its text is."""

import re
from datetime import UTC, datetime
from typing import Any

from ...files.file import UnreadableError
from ...files.folders import listed
from ..reading import ReadState
from ..records import Record, first_item, items

# Label Studio gives each task a new id, but keeps the task's data.
ID_KEY = "document_id"
# What stands in place of the text when a project takes its texts from files.
ADDRESS = re.compile(
    r"/?(data/)?(upload|local-files)/.*|(s3|gs|azure-blob)://.*|/tasks/\d+/(presign|resolve)/.*"
    r"|https?://\S*(/data/(upload|local-files)/\S*|\.txt(\?\S*)?)"
)
_NOT_TEXT = (ID_KEY, "id", "created_at", "updated_at", "annotator", "annotation_id", "lead_time", "agreement")


def is_skipped(record: Record) -> bool:
    return any(str(record.get(key)).lower() == "true" for key in ("was_cancelled", "skipped"))


def time_of(annotation: Record) -> float:
    """When it was made, in seconds. Old versions give those, and new ones a date."""
    value = annotation.get("created_at")
    try:
        if isinstance(value, int | float) or str(value).replace(".", "", 1).isdecimal():
            return float(value or 0)
        time = value if isinstance(value, datetime) else datetime.fromisoformat(str(value).strip())
        return time.replace(tzinfo=time.tzinfo or UTC).timestamp()
    except (ValueError, OverflowError):
        return 0.0


def keeps_unannotated(reading: ReadState) -> bool:
    reading.note("tasks that nobody has annotated, left out", not reading.keep_unannotated)
    return reading.keep_unannotated


def results_of(task: Record, reading: ReadState) -> list[dict[str, Any]] | None:
    """Those of the ground truth, else the newest annotation, else the last prediction. None if there are none."""
    annotations = items(task, "annotations", dict) or items(task, "completions", dict)
    if done := [annotation for annotation in annotations if not is_skipped(annotation)]:
        reading.note("tasks with several annotations, read from the ground truth or else the newest", len(done) > 1)
        return items(max(reversed(done), key=lambda one: (bool(one.get("ground_truth")), time_of(one))), "result", dict)
    if annotations:
        reading.note("tasks that their annotators skipped, left out")
        return None
    is_export = "annotations" in task or "completions" in task  # and not a file made to be imported
    predictions = items(task, "predictions", dict) if isinstance(first_item(task, "predictions"), dict) else []
    if predictions and ((results := items(predictions[-1], "result", dict)) or not is_export):
        reading.note("tasks without an annotation, read from their predictions")
        return results
    if is_export:
        return [] if keeps_unannotated(reading) else None
    reading.note("tasks without an annotation, read as having no entities", not reading.keep_unannotated)
    return []


def text_key_of(data: Record, targets: list[Any], reading: ReadState) -> str:
    if reading.columns:
        return reading.columns[0]
    keys = [key for key, value in data.items() if isinstance(value, str) and key not in _NOT_TEXT]
    filled = [key for key in keys if data[key]]
    keys = [key for key in (*targets, "text") if key in keys][:1] or filled or keys or ["text"]
    if len(keys) > 1:
        raise UnreadableError(f"the text could be any of {listed(keys)}; name it with --columns")
    return keys[0]
