"""Writes documents in any format, whole or not at all."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from warnings import warn

from ..files.endings import is_file_name, text_ending
from ..files.guard import Name
from ..files.writing import atomic_file, atomic_folder
from ..model.entities import Document
from ..model.errors import BartNerError, BartNerWarning
from .formats import WRITE_FORMATS, WRITTEN_FORMATS, brat, format_name
from .writing import Writing

_NAMED_FORMATS = {".csv": "csv", **dict.fromkeys((".conll", ".bio", ".iob", ".iob2"), "conll")}
_NEVER_JSON = (".tsv", ".conllu", ".ann", ".xml", ".html", ".htm")


def output_format(path: Name, format: str | None = None) -> str:
    """`format`, or else the one that the file's name says, or else JSON Lines."""
    if format and (name := _known(format)) == "brat":
        if is_file_name(path):
            raise BartNerError(f"brat is a folder, but {path} is named as a file; give the name of a folder")
        return name
    ending = text_ending(path)
    if not format and ending in _NEVER_JSON:
        raise BartNerError(f"{path}: no format is written as {ending} by default; use .jsonl, .csv or .conll")
    name = _known(format or _NAMED_FORMATS.get(ending))
    is_json = WRITTEN_FORMATS[name][1].startswith(".json")
    if _NAMED_FORMATS.get(ending, name) != name or (ending.startswith(".json") and not is_json):
        warn(f"{path} will hold {name}, which is not what its name says", BartNerWarning, stacklevel=2)
    return name


def write_documents(
    documents: Iterable[Document],
    path: Name,
    *,
    format: str | None = None,
    allow_loss: bool = False,
    newline_ends_sentence: bool = False,
) -> None:
    """Write in the format that `output_format` gives. "-" is standard output; for brat, `path` is a folder.

    Entities that the format cannot hold are an error that counts them, or with `allow_loss` a warning.
    `newline_ends_sentence` says how raw text is cut for a format that holds sentences.
    """
    writing = Writing(output_format(path, format), allow_loss=allow_loss, newline_ends_sentence=newline_ends_sentence)
    if writing.format == "brat":
        with atomic_folder(path) as folder:
            _write_brat(documents, folder, Path(path), writing)
            writing.finish()
    else:
        with atomic_file(path) as stream:
            WRITTEN_FORMATS[writing.format][0].write(documents, stream, writing)
            writing.finish()


def write_splits(
    splits: Mapping[str, Iterable[Document]],
    path: Name,
    *,
    format: str | None = None,
    allow_loss: bool = False,
    newline_ends_sentence: bool = False,
) -> None:
    """As `write_documents`, into a folder with a file or a brat folder for each split."""
    writing = Writing(_known(format), allow_loss=allow_loss, newline_ends_sentence=newline_ends_sentence)
    with atomic_folder(path) as folder:
        for split, documents in splits.items():
            name = split_entry(split, format)
            if writing.format == "brat":
                (folder / name).mkdir()
                _write_brat(documents, folder / name, Path(path, name), writing)
            else:
                with atomic_file(folder / name) as stream:
                    WRITTEN_FORMATS[writing.format][0].write(documents, stream, writing)
        writing.finish()


def split_entry(split: str, format: str | None) -> str:
    """The name of a split's file or folder."""
    return brat.file_stem(split) + WRITTEN_FORMATS[_known(format)][1]


def _write_brat(documents: Iterable[Document], staged: Path, target: Path, writing: Writing) -> None:
    brat.write_folder(documents, staged, writing)
    others = sum(not (staged / old.name).exists() for old in target.glob("*.ann"))
    writing.note(f"other documents that were in {target}, and stay there", others)


def _known(format: str | None) -> str:
    if (name := format_name(format or "jsonl")) not in WRITE_FORMATS:
        raise BartNerError(f"cannot write {format!r}; these formats can be written: {', '.join(WRITE_FORMATS)}")
    return name
