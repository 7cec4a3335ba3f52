"""The one table of formats, by the names that `--from` and `--to` take."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from ...model.errors import BartNerError
from . import brat, conll, conllu, doccano, inline, jsonl, label_studio, prodigy, pubtator, spreadsheet, webanno
from . import word_records as words


class Format(NamedTuple):
    """`read(record, id, reading)` is for a record that `matches`; without that, it is `read(file, reading)`.

    A format with neither holds records of the others, or is brat, whose files come in pairs.
    `write(documents, writing)` yields text, or the records of a file whose kind `ending` says. brat yields files.
    """

    read: Any = None
    matches: Any = None
    write: Callable[..., Iterator[Any]] | None = None
    ending: str = ""


# The first that matches a record reads it.
FORMATS = {
    "jsonl": Format(jsonl.parse, jsonl.matches, jsonl.write, ".jsonl"),
    "csv": Format(write=spreadsheet.write, ending=".csv"),
    "parquet": Format(write=jsonl.write, ending=".parquet"),
    "xlsx": Format(write=spreadsheet.write, ending=".xlsx"),
    **dict.fromkeys(("tsv", "text", "lines", "pdf", "docx", "html", "eml", "mbox"), Format()),
    "brat": Format(write=brat.write),
    "conll": Format(conll.read, None, conll.write, ".conll"),
    "conllu": Format(conllu.read),
    "webanno": Format(webanno.read),
    "dai": Format(inline.read, None, inline.write, ".txt"),
    "lu-roth": Format(inline.read),
    "pubtator": Format(pubtator.read),
    "tags": Format(words.tags, words.is_tags),
    "gliner": Format(words.gliner, words.is_gliner),
    "w2ner": Format(words.w2ner, words.is_w2ner, words.write_w2ner, ".json"),
    **dict.fromkeys(("dygie", "biaffine"), Format(words.dygie, words.is_dygie)),
    "entity-mentions": Format(words.mentions, words.is_mentions),
    "label-studio": Format(label_studio.parse, label_studio.matches, label_studio.write, ".json"),
    "prodigy": Format(prodigy.parse, prodigy.matches),
    "doccano": Format(doccano.parse, doccano.matches, doccano.write, ".jsonl"),
    "spacy": Format(doccano.parse, doccano.matches),
}
READ_FORMATS = tuple(FORMATS)
WRITE_FORMATS = tuple(name for name, each in FORMATS.items() if each.write)
RECORD_FORMATS = {name: each for name, each in FORMATS.items() if each.matches}
_ALIASES = {"bio": "conll", "columns": "conll", "conll-u": "conllu", "inception": "webanno"}


def format_name(given: str | None, *, written: bool = False) -> str | None:
    """Allows `Label_Studio` for `label-studio`, and `bio` for `conll`."""
    name = given and _ALIASES.get(plain := given.lower().replace("_", "-"), plain)
    verb, done, known = ("write", "written", WRITE_FORMATS) if written else ("read", "read", READ_FORMATS)
    if name and name not in known:
        raise BartNerError(f"cannot {verb} {given!r}; these formats can be {done}: {', '.join(known)}")
    return name or None
