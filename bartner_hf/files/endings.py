"""What the name of an output says that it holds."""

from pathlib import Path

from ..model.errors import BartNerError
from .guard import Name

DATA_ENDINGS = (".jsonl", ".json", ".csv", ".tsv", ".conll", ".conllu", ".bio", ".iob", ".iob2", ".ann", ".txt", ".xml")
PAGE_ENDINGS = (".html", ".htm")
_ARCHIVE_ENDINGS = (".zip", ".tar", ".tgz", ".bz2", ".xz", ".zst", ".7z")
_BINARY_ENDINGS = (".parquet", ".arrow", ".spacy", ".xlsx", ".xls", ".docx", ".pdf", ".png", ".safetensors")


def text_ending(output: Name) -> str:
    """The ending in small letters, without any .gz. One that promises something other than text is refused."""
    ending = Path(Path(output).name.lower().removesuffix(".gz")).suffix
    if ending in (*_ARCHIVE_ENDINGS, *_BINARY_ENDINGS):
        advice = "only .gz is compressed" if ending in _ARCHIVE_ENDINGS else "give it another name"
        raise BartNerError(f"{output}: this output cannot be a {ending} file; {advice}")
    return ending


def is_file_name(output: Name) -> bool:
    """Whether a new folder of this name would look like a file."""
    endings = (*DATA_ENDINGS, *PAGE_ENDINGS, *_ARCHIVE_ENDINGS, *_BINARY_ENDINGS, ".gz")
    return Path(output).suffix.lower() in endings and not Path(output).is_dir()
