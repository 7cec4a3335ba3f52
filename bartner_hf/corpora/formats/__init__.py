"""One module a format, and the tables of them by the names that `--from` and `--to` take.

A format of JSON records has `matches(record)` and `parse(record, id, reading)`. A format of lines has
`read(file, reading)`. One that is written has `write(documents, stream, writing)`. brat, WebAnno and
whole texts go by the names of files instead.
"""

from types import ModuleType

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
)

# The first that matches a record reads it.
RECORD_FORMATS: dict[str, ModuleType] = {
    "jsonl": jsonl,
    "tags": tag_lists,
    "gliner": gliner,
    "w2ner": w2ner,
    "dygie": dygie,
    "biaffine": dygie,
    "entity-mentions": entity_mentions,
    "label-studio": label_studio,
    "prodigy": prodigy,
    "doccano": doccano,
    "spacy": doccano,
}
LINE_FORMATS: dict[str, ModuleType] = {
    "conll": conll,
    "conllu": conllu,
    "dai": inline,
    "lu-roth": inline,
    "pubtator": pubtator,
    "lines": plain_text,
}
READ_FORMATS = (*RECORD_FORMATS, "brat", *LINE_FORMATS, "webanno", "text")

# Each with the ending that a split's file gets.
WRITTEN_FORMATS: dict[str, tuple[ModuleType, str]] = {
    "jsonl": (jsonl, ".jsonl"),
    "brat": (brat, ""),
    "conll": (conll, ".conll"),
    "doccano": (doccano, ".jsonl"),
    "label-studio": (label_studio, ".json"),
    "w2ner": (w2ner, ".json"),
    "dai": (inline, ".txt"),
    "csv": (spreadsheet, ".csv"),
}
WRITE_FORMATS = tuple(WRITTEN_FORMATS)


def format_name(name: str) -> str:
    """Allows `Label_Studio` for `label-studio`, and `bio` for `conll`."""
    name = name.lower().replace("_", "-")
    return {"bio": "conll", "columns": "conll", "conll-u": "conllu", "inception": "webanno"}.get(name, name)
