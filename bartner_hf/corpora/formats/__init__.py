"""One module a format, and the one table of them, by the names that `--from` and `--to` take."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from ...model.errors import BartNerError
from . import (
    brat,
    conll,
    conllu,
    doccano,
    dygie,
    entity_mentions,
    gliner,
    inline,
    jsonl,
    label_studio,
    plain_text,
    prodigy,
    pubtator,
    spreadsheet,
    tag_lists,
    w2ner,
    webanno,
)


class Format(NamedTuple):
    """A format of JSON records or rows has `matches(record)` and `parse(record, id, reading)` in its `reader`.

    Any other has `read(file, reading)` there, or no reader if it only holds records of those formats.
    `write(documents, writing)` yields text, or the records of a file whose kind `ending` says. brat yields files.
    """

    reader: Any = None
    write: Callable[..., Iterator[Any]] | None = None
    ending: str = ""


# The first that matches a record reads it.
FORMATS = {
    "jsonl": Format(jsonl, jsonl.write, ".jsonl"),
    "csv": Format(None, spreadsheet.write, ".csv"),
    "tsv": Format(),
    "parquet": Format(None, jsonl.write, ".parquet"),
    "text": Format(plain_text),
    "lines": Format(plain_text),
    "brat": Format(brat, brat.write),
    "conll": Format(conll, conll.write, ".conll"),
    "conllu": Format(conllu),
    "webanno": Format(webanno),
    "dai": Format(inline, inline.write, ".txt"),
    "lu-roth": Format(inline),
    "pubtator": Format(pubtator),
    "tags": Format(tag_lists),
    "gliner": Format(gliner),
    "w2ner": Format(w2ner, w2ner.write, ".json"),
    "dygie": Format(dygie),
    "biaffine": Format(dygie),
    "entity-mentions": Format(entity_mentions),
    "label-studio": Format(label_studio, label_studio.write, ".json"),
    "prodigy": Format(prodigy),
    "doccano": Format(doccano, doccano.write, ".jsonl"),
    "spacy": Format(doccano),
}
READ_FORMATS = tuple(FORMATS)
WRITE_FORMATS = tuple(name for name, each in FORMATS.items() if each.write)
RECORD_FORMATS = {name: each.reader for name, each in FORMATS.items() if hasattr(each.reader, "parse")}
_ALIASES = {"bio": "conll", "columns": "conll", "conll-u": "conllu", "inception": "webanno"}


def format_name(given: str | None, *, written: bool = False) -> str | None:
    """Allows `Label_Studio` for `label-studio`, and `bio` for `conll`."""
    name = given and _ALIASES.get(plain := given.lower().replace("_", "-"), plain)
    verb, done, known = ("write", "written", WRITE_FORMATS) if written else ("read", "read", READ_FORMATS)
    if name and name not in known:
        raise BartNerError(f"cannot {verb} {given!r}; these formats can be {done}: {', '.join(known)}")
    return name or None
