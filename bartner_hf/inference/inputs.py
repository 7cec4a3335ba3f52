"""An input to tag, of any kind, as a stream of tasks and rejects."""

import hashlib
import io
import sys
import warnings
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import Any

from ..corpora import READ_FORMATS, ReadOptions, iter_documents
from ..corpora.arrow import is_saved_dataset
from ..corpora.formats import format_name
from ..corpora.reading import ReadState
from ..corpora.records import find_name
from ..files.file import Pipe, Place
from ..files.folders import Files, exists, list_files, may_be_about_data
from ..model.errors import BartNerError, BartNerWarning
from .file_records import KINDS, FileReader, ending
from .tasks import MAX_CHARACTERS, Reject, Task, TaskMaker

INPUT_FORMATS = tuple(dict.fromkeys((*KINDS, *READ_FORMATS)))

_CORPUS_ENDINGS = (".conll", ".conllu", ".bio", ".iob", ".iob2", ".spacy")


@dataclass
class Input:
    """A file, a folder, "-" for standard input or a dataset's Hub id; or with `text`, that one document."""

    path: str = "-"
    text: str | None = None
    text_column: str | None = None
    id_column: str | None = None
    max_characters: int = MAX_CHARACTERS
    options: ReadOptions = field(default_factory=ReadOptions)
    quotes: bool | None = None

    def __post_init__(self) -> None:
        if (format := format_name(self.options.get("format") or "")) not in ("", *INPUT_FORMATS):
            raise BartNerError(f"cannot read {format!r}; these formats can be read: {', '.join(INPUT_FORMATS)}")
        if not self.path:
            raise BartNerError("the input's path is empty")
        has_columns = bool(self.text_column or self.id_column)
        encoding = ReadState(**self.options).codec
        self._reader = FileReader("text" if format == "brat" else format, encoding, has_columns, self.quotes)
        self.name = "the text" if self.text is not None else "standard input" if self.path == "-" else self.path
        self.location = path = Path(self.path).expanduser()
        self.is_pipe = self.text is None and (self.path == "-" or path.is_fifo() or path.is_char_device())
        is_listed = self.text is None and not self.is_pipe and exists(path)
        with warnings.catch_warnings(record=True, action="always") as passed_over:
            self.files: Files = list_files(path, texts=True) if is_listed else {}
        self.is_corpus = self.text is None and self._needs_corpus_reader()
        if self.is_corpus and not self.is_pipe:
            with warnings.catch_warnings(action="ignore"):  # the corpus reader tells what it passes over
                iter_documents(self.path, **self.options)  # a wrong path is told before a model is loaded
                self.files = list_files(path) if is_listed else {}
        for each in () if self.is_corpus else passed_over:
            warnings.warn(each.message, stacklevel=2)
        if has_columns and (self.is_corpus or self.text is not None or self._reader.kind in ("text", "lines")):
            raise BartNerError("--text-column and --id-column are for JSON Lines, CSV and Parquet files")

    def __iter__(self) -> Iterator[Task | Reject]:
        maker = TaskMaker(self.text_column, self.id_column, self.max_characters)
        if self.text is not None:
            yield maker.of_record(Place(self.name), {"text": self.text})
        elif self.is_corpus:
            documents = iter_documents(self.path, **self.options | ReadOptions(keep_unannotated=True))
            yield from (maker.of_document(Place(self.name), each) for each in documents)
        else:
            for name, file in (self.files or self._pipe()).items():
                if name.suffix == ".ann" and name.with_suffix(".txt") in self.files:
                    maker.tell(".ann files are not read: the output has the model's entities only", Place(file.name))
                else:
                    yield from (maker.of_record(*each) for each in self._reader.read(name, file, maker))

    def fingerprint(self) -> str | None:
        """A hash of the names and the bytes. None where they cannot be read beforehand."""
        if self.text is None and not self.files:
            return None
        digest = hashlib.sha256(ascii(self.text).encode())
        for name, file in self.files.items():
            digest.update(ascii(str(name)).encode())
            if isinstance(file.content, bytes):
                digest.update(file.content)
            elif isinstance(file.content, Path):
                with suppress(OSError), file.content.open("rb") as stream:  # rejected when its turn comes
                    digest.update(hashlib.file_digest(stream, "sha256").digest())
        return digest.hexdigest()

    def _pipe(self) -> Files:
        stream: Any = sys.stdin.buffer if self.path == "-" else self.location.open("rb")
        stream = stream if hasattr(stream, "peek") else io.BufferedReader(stream)
        return {PurePosixPath(self.location.name): Pipe(self.name, stream)}

    def _needs_corpus_reader(self) -> bool:
        """Whether the texts are inside annotations, as in CoNLL, or in a dataset."""
        if self.options.get("columns") or self.options.get("tag_names"):
            return True
        if not self.is_pipe and (not self.files or is_saved_dataset(self.location)):
            return True
        if self._reader.kind or self.is_pipe:
            return self._reader.kind not in ("", *KINDS)
        if self._reader.has_columns or any(name.suffix == ".ann" for name in self.files):
            return False
        name, file = min(self.files.items(), key=lambda item: may_be_about_data(item[0]))
        if ending(name) in _CORPUS_ENDINGS:
            return True
        try:
            with warnings.catch_warnings(action="ignore", category=BartNerWarning):
                if (kind := self._reader.kind_of(name, file)) != "text":
                    _, first = next(self._reader.read(name, file, TaskMaker()), (None, None))
                    is_damaged = kind == "jsonl" and not isinstance(first, dict | list)
                    if is_damaged or (isinstance(first, dict) and find_name(first, "text")):
                        return False
                next(iter_documents(file.name, encoding=self.options.get("encoding"), keep_unannotated=True))
        except (BartNerError, OSError, StopIteration):
            return False
        if kind == "text":
            message = f"{self.path} is read as an annotated corpus; if it is plain text, say --from text"
            warnings.warn(message, BartNerWarning, stacklevel=2)
        return True
