"""What the name of a file says that it holds."""

from collections.abc import Collection
from pathlib import Path, PurePath

from ..model.errors import BartNerError, warn
from .guard import Name, is_stream

FORMAT_OF_ENDING = {
    f".{name}": name for name in ("jsonl", "json", "csv", "tsv", "parquet", "xlsx", "conll", "conllu", "spacy")
}
FORMAT_OF_ENDING |= {".ndjson": "jsonl", ".bio": "conll", ".iob": "conll", ".iob2": "conll"}
DATA_ENDINGS = (*FORMAT_OF_ENDING, ".ann", ".txt", ".xml")
_ARCHIVE_ENDINGS = (".zip", ".tar", ".tgz", ".bz2", ".xz", ".zst", ".7z")
_BINARY_ENDINGS = (".parquet", ".arrow", ".spacy", ".xlsx", ".xls", ".docx", ".pdf", ".png", ".safetensors")
_OTHER_ENDINGS = (".ann", ".xml", ".html", ".htm")


def ending(name: Name) -> str:
    """In small letters, and without any .gz."""
    return PurePath(PurePath(name).name.lower().removesuffix(".gz")).suffix


def text_ending(output: Name) -> str:
    """As `ending`, but one that promises something other than text is refused."""
    if (found := ending(output)) in (*_ARCHIVE_ENDINGS, *_BINARY_ENDINGS):
        advice = "only .gz is compressed" if found in _ARCHIVE_ENDINGS else "give it another name"
        raise BartNerError(f"{output}: this output cannot be a {found} file; {advice}")
    return found


def is_file_name(output: Name) -> bool:
    """Whether a new folder of this name would look like a file."""
    endings = (*DATA_ENDINGS, *_OTHER_ENDINGS, *_ARCHIVE_ENDINGS, *_BINARY_ENDINGS, ".gz")
    return Path(output).suffix.lower() in endings and not Path(output).is_dir()


def format_by_name(output: Name, format: str | None, formats: Collection[str], *, holds: str | None = None) -> str:
    """`format`, or else the one of `formats` that the name says, or else JSON Lines. `holds` is its usual ending."""
    said = FORMAT_OF_ENDING.get(ending(output))
    name = format or (said if said in formats else None) or "jsonl"
    if name not in formats:
        raise BartNerError(f"cannot write {name!r}; these formats can be written: {', '.join(formats)}")
    if f".{name}" in _BINARY_ENDINGS and not str(output).lower().endswith(".gz"):
        if is_stream(output):
            raise BartNerError(f"{name} cannot go to a stream; name a file")
        if said != name and is_file_name(output):
            raise BartNerError(f"{output} is not named as a {name} file; end it in .{name}")
    elif text_ending(output) in _OTHER_ENDINGS or (said and not said.startswith((holds or f".{name}")[1:5])):
        if not format:
            raise BartNerError(f"{output}: no format is written as {ending(output)} by default; use .jsonl or .csv")
        warn(f"{output} will hold {name}, which is not what its name says")
    return name
