"""`bartner redact`."""

from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

from ..files.file import File
from ..files.guard import check_output, is_stream
from ..inference.run import run_job
from ..model.errors import BartNerError, warn
from ..model.labels import described
from ..starters import OPEN_MODEL
from .options import LoadingFlags, ModelOption, Names, TaggingFlags, flag, names_flag
from .tag import SOME_REJECTED, InputFlags, InputOption, OverwriteOption

_TAGGING = ("threshold", "decoding", "num_beams", "newline_ends_sentence", "batch_size")
_WHAT = "What to remove"
_LABELS_HELP = "Replace only these. By default names, places, dates, contacts, identifying numbers and secrets."
_PATTERN_HELP = r"A regular expression of your own, such as BADGE=B-\d{4}. May be given several times."
_OUTPUT_HELP = "The copy: a file, or a folder for a folder. A stopped job carries on there."
_REPORT_HELP = "Write a page of what was removed and what was left. It holds personal data."


def redact(
    text: Annotated[str | None, typer.Argument(help="The text to redact.")] = None,
    path: InputOption = None,
    output: Annotated[str, flag(None, _OUTPUT_HELP, metavar="PATH")] = "-",
    labels: Annotated[Names, names_flag(_WHAT, _LABELS_HELP, "A,B")] = None,
    add: Annotated[Names, names_flag(_WHAT, "Replace these too, such as job title,disease.", "A,B")] = None,
    pattern: Annotated[list[str] | None, flag(_WHAT, _PATTERN_HELP, metavar="LABEL=REGEX")] = None,
    keep: Annotated[str | None, flag(_WHAT, "A file of terms to leave, one a line.", metavar="FILE")] = None,
    keep_columns: Annotated[Names, names_flag(_WHAT, "Columns or keys to leave as they are.", "A,B")] = None,
    numbered: Annotated[bool, flag(None, "Tell people apart, as PERSON_1 and PERSON_2.", "--numbered")] = False,
    report: Annotated[str | None, flag(None, _REPORT_HELP, metavar="FILE")] = None,
    overwrite: OverwriteOption = False,
    model: ModelOption = OPEN_MODEL,
    *,
    reading: InputFlags,
    loading: LoadingFlags,
    tagging: TaggingFlags,
) -> None:
    """Copy a text, a file or a folder with personal data replaced. It can miss things, so check the copy."""
    from ..integrations.redaction.output import Copy
    from ..integrations.redaction.redactor import CopyStep
    from ..integrations.redaction.source import CopiedInput
    from ..steps.redaction.review import Review

    source: Any = reading.open(path, text, CopiedInput)
    copy = Copy(source, output, kept=keep_columns or (), overwrite=overwrite)
    if report is not None:
        _check_report(report, output, [path, keep], model)
    choices = {
        "labels": described(labels) if labels else None,
        "add": described(add) if add else {},
        "patterns": _patterns(pattern or []),
        "keep": [term for _, term in File(keep, Path(keep).expanduser()).lines("utf-8")] if keep else [],
        "keep_columns": keep_columns or [],
        "numbered": numbered,
    }
    review = Review() if report else None
    load = partial(CopyStep, model, review, choices, **asdict(loading), **tagging.options(None).among(_TAGGING))
    progress = run_job(source, load, copy.output, model=model, inputs=[keep], batch_size=tagging.batch_size)
    copy.tell()
    if report and review and review.documents:
        review.save(report)
        warn(f"{report} holds personal data: do not share it with the copy")
    elif report:
        warn("no report was written, since the copy was complete already; --overwrite makes both again")
    if progress.rejected:
        raise typer.Exit(SOME_REJECTED)


def _patterns(given: list[str]) -> dict[str, list[str]]:
    patterns: dict[str, list[str]] = {}
    for each in given:
        label, sign, pattern = each.partition("=")
        is_named = sign and label.replace("_", "").replace(" ", "").isalnum()
        patterns.setdefault(label if is_named else "ID", []).append(pattern if is_named else each)
    return patterns


def _check_report(report: str, output: str, inputs: list[str | None], model: str) -> None:
    if is_stream(report) or not report.lower().endswith((".html", ".htm")):
        raise BartNerError(f"{report}: the report is a page; give it a name that ends in .html")
    if not is_stream(output) and Path(report).expanduser().resolve().is_relative_to(
        Path(output).expanduser().resolve()
    ):
        raise BartNerError(f"{report} would hold personal data, and be shared with the copy; write it outside {output}")
    check_output(report, inputs=inputs, model=model)
