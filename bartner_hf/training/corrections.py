"""`bartner train --texts`: learns from a corrected table, and saves a model that remembers its fields."""

import shutil
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from warnings import warn

from ..corpora import write_documents
from ..files.folders import listed
from ..files.guard import check_output
from ..files.writing import atomic_folder
from ..inference.extraction import Extraction
from ..inference.inputs import Input
from ..inference.tasks import Reject
from ..loading.english import is_foreign_text
from ..model.entities import Document, Entity, sort_entities
from ..model.errors import BartNerError, BartNerWarning
from ..starters import ADAPTER, BY_LANGUAGE, FIELDS_FILE, find_adapter
from ..steps.fields.learning import Example, learn
from ..steps.fields.locating import locate
from ..steps.fields.spec import Field, parse_fields
from ..steps.fields.step import Fields, Wanted
from ..steps.fields.stored import StoredFields, stored_fields
from ..steps.values.dates import Dates
from .corrected_table import TableRow, fields_of, read_corrected, remembered_by, values_in

Corrected = tuple[Document, list[TableRow]]

_EARLIER_RUN = (FIELDS_FILE, ADAPTER, "config.json")
_ANSWERS = {"true", "false", ""}  # in an attribute's column


def train_from_table(
    table: Path,
    texts: Input,
    output: Path,
    *,
    model: str,
    asked: dict[str, Any],
    overwrite: bool,
    tune: Callable[[Path, str], object] | None = None,
) -> dict[str, Any]:
    """`asked` has the arguments of `Wanted.of`. `tune` trains the network too, on a corpus of the located cells."""
    check_output(output, inputs=[table, texts.path], model=model, folder=True, replaces=_EARLIER_RUN)
    if not overwrite and any((output / name).exists() for name in _EARLIER_RUN):
        raise BartNerError(f"{output} holds an earlier run: pass --overwrite to replace it")
    rows = read_corrected(table, texts.options.get("encoding") or "utf-8")
    corrected = _with_documents(rows, texts)
    wanted = _with_date_order(_wanted(corrected, asked, remembered_by(table) or stored_fields(model)), corrected)
    if model in BY_LANGUAGE:  # what is saved has one network
        foreign = sum(is_foreign_text(document.text) for document, _ in corrected)
        model = BY_LANGUAGE[model][2 * foreign > len(corrected)]
    step = Extraction(model, wanted)
    tagged = step.tagger([document for document, _ in corrected])
    weights, documents, missing = learn_fields(step.fields, tagged, [rows for _, rows in corrected])
    for line in missing:
        warn(line, BartNerWarning, stacklevel=2)
    if not any(document.entities for document in documents):
        raise BartNerError(
            f"no cell of {table} was found in its document; is --texts the folder that it was made from?"
        )
    stored = wanted.stored(weights)
    if tune:
        with TemporaryDirectory() as folder:
            write_documents(documents, corpus := Path(folder, "corrected.jsonl"))
            tune(corpus, model)
    with atomic_folder(output) as staged:
        stored.model = None if tune else _copy_network(model, staged)
        (staged / FIELDS_FILE).write_text(stored.model_dump_json(indent=1), encoding="utf-8")
        outdated = [] if tune else [name for name in _EARLIER_RUN if not (staged / name).exists()]
    for name in outdated:
        (output / name).unlink(missing_ok=True)
    report = {"fields": list(map(str, wanted.all_fields)), "date_order": wanted.conventions.date_order}
    return report | {"documents": len(documents), "not_found": missing}


def _with_documents(rows: Sequence[TableRow], texts: Input) -> list[Corrected]:
    """In the order of the documents, so that sorting the table changes nothing."""
    by_id, found, rejects = defaultdict(list), {}, {}
    for row in rows:
        by_id[row.id].append(row)
    for task in texts:
        if isinstance(task, Reject):
            rejects[task.file] = task
        elif (id := task.document.id) in by_id:
            found[id] = task.document
        elif id.isdecimal() and id.lstrip("0") in by_id:  # a spreadsheet takes 007 for a number
            found.setdefault(id.lstrip("0"), task.document)
    if lost := [f"{own[0].id or 'no id'} (row {own[0].place.line})" for id, own in by_id.items() if id not in found]:
        cause = f"{rows[0].place.file}: {texts.name} has no document for {listed(lost)}"
        cause += (
            f"; {len(rejects):,} file(s) could not be read, such as {next(iter(rejects.values()))}" if rejects else ""
        )
        if not found:
            raise BartNerError(f"{cause}. Give --texts what --input was")
        warn(f"{cause}. Those rows are left out", BartNerWarning, stacklevel=2)
    return [(document, by_id[id]) for id, document in found.items()]


def _wanted(corrected: Sequence[Corrected], asked: dict[str, Any], earlier: StoredFields | None) -> Wanted:
    """As `asked`, and for the rest as the table shows and as was asked `earlier`."""
    rows = [row for _, own in corrected for row in own]
    if earlier:
        is_there = earlier.rows and _column(parse_fields([earlier.rows])[0], rows[0])
        same = earlier.model_dump(include={"date_order", "decimal_mark", *(["rows"] if is_there else [])})
        asked = same | {name: value for name, value in asked.items() if value}
    if not asked.get("fields"):
        columns, carried = rows[0].cells, {"unread"}.union(*(document.extra for document, _ in corrected))
        others = {f"input_{name}" if f"input_{name}" in columns else name for name in carried}
        others |= {name for name in columns if {""} < {"", *(row.cells[name].lower() for row in rows)} <= _ANSWERS}
        asked = asked | {"fields": list(map(str, fields_of(rows, others, earlier.all_fields if earlier else ())))}
    wanted = Wanted.of(**asked)
    if not wanted.rows and (repeated := next((own for _, own in corrected if len(own) > 1), None)):
        cause = f"{repeated[1].place}: a second row for {repeated[1].id}"
        raise BartNerError(f"{cause}; if the table was made with --rows, give that flag here too")
    if absent := [each.name for each in wanted.all_fields if _column(each, rows[0]) is None]:
        raise BartNerError(f"{rows[0].place.file} has no column {absent[0]!r}")
    return wanted


def _with_date_order(wanted: Wanted, corrected: Sequence[Corrected]) -> Wanted:
    """Whoever mends 03/02/2025 to 3 February has said how these documents are read, unless another cell differs."""
    shown = set()
    for document, rows in () if wanted.conventions.date_order else corrected:
        cells = (value for each in wanted.all_fields if each.type == "date" for _, value in _values(each, rows))
        mended = {day.value for cell in cells for day in Dates(cell).days} - {None}
        mended -= {day.value for day in Dates(document.text).days}
        shown |= {each for each in ("dmy", "mdy") if mended & {day.value for day in Dates(document.text, each).days}}
    return (
        replace(wanted, conventions=wanted.conventions._replace(date_order=shown.pop())) if len(shown) == 1 else wanted
    )


def _column(field: Field, row: TableRow) -> str | None:
    names = (
        name
        for name in row.cells
        for own in (name.partition(":")[0].partition("=")[0], name.replace(":", " "))
        if own.strip().casefold() == field.name.casefold()
    )
    return next(names, None)


def learn_fields(
    step: Fields, tagged: Sequence[Document], rows: Sequence[Sequence[TableRow]]
) -> tuple[dict[str, dict[str, float]], list[Document], list[str]]:
    """Each field's weights, the documents with their located cells as entities, and a line for each cell not found."""
    examples: dict[str, list[Example]] = defaultdict(list)
    documents, missing, counts = [], [], Counter[str]()
    for document, own in zip(tagged, rows, strict=True):
        entities = []
        for search in step.searches(document):
            field, keys, is_whole = search.field, set(), True
            for row, value in _values(field, own):
                found = locate(search, value)
                keys |= {each.key for each in found}
                entities += [Entity(field.name, (each.span,)) for each in found]
                counts[field.name] += bool(found)
                if not found:
                    is_whole = False
                    missing.append(f"{row.place}: {field.name} {value[:100]!r} is not in {row.id}, and is left out")
            if is_whole:
                many = replace(search, field=replace(field, is_list=True)) if step.wanted.rows else search
                examples[field.name].append((many, keys))
        documents.append(Document(document.id, document.text, sort_entities(entities)))
    # A column with nothing found, such as one that was never filled in, would teach that the field is always empty.
    learned = {name: learn(own, step.learned.get(name, {})) for name, own in examples.items() if counts[name]}
    return {name: dict(own) for name, own in step.learned.items()} | learned, documents, missing


def _values(field: Field, rows: Sequence[TableRow]) -> Iterator[tuple[TableRow, str]]:
    return ((row, value) for row in rows for value in values_in(row.cells[_column(field, row) or ""], field.is_list))


def _copy_network(model: str, folder: Path) -> str | None:
    """So that the folder gives the same answers when a later release has another starter. A Hub id is only named."""
    if adapter := find_adapter(model):
        shutil.copyfile(adapter, folder / ADAPTER)
    elif (stored := stored_fields(model)) and stored.model:
        return stored.model
    elif Path(model).is_dir():
        for file in filter(Path.is_file, Path(model).glob("[!.]*")):
            shutil.copyfile(file, folder / file.name)
    else:
        return model
    return None
