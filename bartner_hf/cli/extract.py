"""`bartner extract`."""

from collections import Counter
from dataclasses import asdict, dataclass
from functools import partial
from typing import Annotated
from warnings import warn

import typer

from ..files.records import TABLE_FORMATS
from ..inference.run import run_job
from ..model.errors import BartNerWarning
from ..starters import OPEN_MODEL
from .options import MODEL_HELP, LinkingFlags, LoadingFlags, Names, TaggingFlags, flag, names_flag
from .tag import SOME_REJECTED, InputFlags, InputOption, OverwriteOption, RayFlags

_FIELDS_HELP = "The table's columns, such as customer,total:money. A name may end in :date, :money, :number and :list."
_ROWS_HELP = "Give a row for each such entity, with the fields that belong to it."
_OUTPUT_HELP = "A file, such as orders.xlsx. A stopped job carries on there."
_TO_HELP = f"By default as the output's name says, or else jsonl: {', '.join(TABLE_FORMATS)}."
_ORDER_HELP = "How to read 03/02/2025 where a document does not show it."
_MARK_HELP = "How to read 1.234 where a document does not show it."
_DOUBTS = {
    "--date-order": "date(s) can be read in two ways and were left as text; say --date-order dmy or --date-order mdy",
    "--decimal-mark": "number(s) can be read in two ways and were left as text; say --decimal-mark . (or ,)",
}


@dataclass(frozen=True)
class FieldFlags:
    fields: Annotated[Names, names_flag("Fields", _FIELDS_HELP, "A,B:TYPE")] = None
    rows: Annotated[str | None, flag("Fields", _ROWS_HELP, metavar="LABEL")] = None
    date_order: Annotated[str | None, flag("Fields", _ORDER_HELP, metavar="dmy|mdy|ymd")] = None
    decimal_mark: Annotated[str | None, flag("Fields", _MARK_HELP, metavar=".|,")] = None


def extract(
    text: Annotated[str | None, typer.Argument(help="The text to read. After --ray, the cluster's address.")] = None,
    path: InputOption = None,
    output: Annotated[str, flag(None, _OUTPUT_HELP, metavar="PATH")] = "-",
    to: Annotated[str | None, flag(None, _TO_HELP, metavar="FORMAT")] = None,
    model: Annotated[
        str, flag(None, f"{MODEL_HELP} One trained from a table knows its fields.", metavar="M")
    ] = OPEN_MODEL,
    overwrite: OverwriteOption = False,
    *,
    asked: FieldFlags,
    reading: InputFlags,
    loading: LoadingFlags,
    tagging: TaggingFlags,
    linking: LinkingFlags,
    ray: RayFlags,
) -> None:
    """Make a table from documents, with a row for each. The exit status is 3 if some were rejected."""
    from ..inference.extraction import Extraction
    from ..inference.field_tables import field_output
    from ..steps.fields.step import Wanted
    from ..steps.fields.stored import stored_fields

    cluster, text = ray.cluster(text, loading)
    wanted, doubts = Wanted.of(**asdict(asked), stored=stored_fields(model)), Counter[str]()
    source, options = reading.open(path, text, given=tagging.given), tagging.options()
    table = field_output(wanted, output, to, overwrite=overwrite, doubts=doubts)
    load = partial(Extraction, model, wanted, options, steps=linking.steps(), **asdict(loading))
    progress = run_job(
        source, load, table, model=model, inputs=[linking.vocabulary], batch_size=options.batch_size, cluster=cluster
    )
    for name, count in doubts.items():
        warn(f"{count:,} {_DOUBTS[name]}", BartNerWarning, stacklevel=1)
    if progress.rejected:
        raise typer.Exit(SOME_REJECTED)
