"""`bartner redact`."""

from dataclasses import asdict
from functools import partial
from typing import Annotated

import typer

from ..extras import require
from ..inference.run import run_job
from ..model.labels import described
from ..starters import OPEN_STARTER
from .options import LoadingFlags, ModelOption, Names, TaggingFlags, flag, names_flag
from .tag import SOME_REJECTED, InputFlags, InputOption, OverwriteOption, check_source

_LABELS_HELP = "What to replace. By default people, places, addresses, and phone, card and account numbers."
_OUTPUT_HELP = "The copy: a file, or a folder for a folder. A stopped job carries on there."


def redact(
    text: Annotated[str | None, typer.Argument(help="The text to redact.")] = None,
    path: InputOption = None,
    output: Annotated[str, flag(None, _OUTPUT_HELP, metavar="PATH")] = "-",
    labels: Annotated[Names, names_flag("Model", _LABELS_HELP, "A,B")] = None,
    keep_columns: Annotated[Names, names_flag(None, "Columns or keys to leave as they are.", "A,B")] = None,
    numbered: Annotated[bool, flag(None, "Tell people apart, as PERSON_1 and PERSON_2.", "--numbered")] = False,
    overwrite: OverwriteOption = False,
    model: ModelOption = OPEN_STARTER,
    *,
    reading: InputFlags,
    loading: LoadingFlags,
    tagging: TaggingFlags,
) -> None:
    """Copy a text, a file or a folder with personal data replaced. It can miss things, so check the copy."""
    require("redact", "presidio_analyzer")
    from ..integrations.redaction.output import copied_output
    from ..integrations.redaction.redactor import Redactor
    from ..integrations.redaction.source import CopiedInput

    check_source(text, path)
    source = reading.open("-" if path is None else path, text, CopiedInput)
    options = asdict(loading) | asdict(tagging) | {"numbered": numbered, "keep_columns": keep_columns or []}
    load = partial(Redactor, model, described(labels) if labels else None, **options)
    copy = copied_output(source, output, overwrite=overwrite)
    if run_job(source, load, copy, model=model, batch_size=tagging.batch_size).rejected:
        raise typer.Exit(SOME_REJECTED)
