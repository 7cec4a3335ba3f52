"""An input to tag, of any kind, as a stream of rows and rejects."""

import hashlib
import sys
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import Any, cast

from ..corpora import READ_FORMATS, ReadOptions, iter_documents
from ..corpora.arrow import is_saved_dataset
from ..corpora.folders import exists, list_files
from ..corpora.formats import format_name
from ..corpora.reading import Reading
from ..model.errors import BartNerError, BartNerWarning
from .file_records import KINDS, ending, kind_of, read_records
from .rows import MAX_CHARACTERS, Reject, Row, RowMaker, find_name
from .streams import LenientFile, Pipe

Files = dict[PurePosixPath, LenientFile]

_CORPUS_ENDINGS = (".conll", ".conllu", ".bio", ".iob", ".iob2")


@dataclass
class Source:
    """A file, a folder, "-" for standard input or a dataset's Hub id; or with `text`, that one document."""

    path: str = "-"
    text: str | None = None
    text_column: str | None = None
    id_column: str | None = None
    max_characters: int = MAX_CHARACTERS
    options: ReadOptions = field(default_factory=ReadOptions)

    def __post_init__(self) -> None:
        self.encoding = Reading(**self.options).codec
        self.format = format_name(self.options.get("format") or "")
        if self.format not in ("", *KINDS, *READ_FORMATS):
            known = ", ".join(dict.fromkeys((*KINDS, *READ_FORMATS)))
            raise BartNerError(f"cannot read {self.format!r}; these formats can be read: {known}")
        if not self.path:
            raise BartNerError("the input's path is empty")
        self.location = path = Path(self.path).expanduser()
        self.is_pipe = self.text is None and (self.path == "-" or path.is_fifo() or path.is_char_device())
        self._has_columns = bool(self.text_column or self.id_column)
        self.files: Files = {}
        if self.text is None and not self.is_pipe and exists(path):
            self.files = {name: LenientFile(file.name, file.content) for name, file in list_files(path).items()}
        self._is_corpus = self.text is None and self._needs_corpus_reader()
        if self._is_corpus and not self.is_pipe:
            iter_documents(self.path, **self.options)  # a wrong path is told before a model is loaded
        if self._has_columns and (self._is_corpus or self.text is not None or self.format in ("text", "lines", "brat")):
            raise BartNerError("--text-column and --id-column are for JSON Lines, CSV and Parquet files")

    @property
    def name(self) -> str:
        return "the text" if self.text is not None else "standard input" if self.path == "-" else self.path

    def __iter__(self) -> Iterator[Row | Reject]:
        maker = RowMaker(self.text_column, self.id_column, self.max_characters, self.encoding)
        if self.text is not None:
            yield maker.make(self.name, None, {"text": self.text})
        elif self._is_corpus:
            for document in iter_documents(self.path, **self.options):
                yield maker.make(self.name, None, document.to_row())
        else:
            for name, file in self._opened():
                if name.suffix == ".ann" and name.with_suffix(".txt") in self.files:
                    maker.tell(".ann files are not read: the output has the model's entities only", file.name)
                    continue
                for line, record in read_records(name, file, self._kind(name, file), maker):
                    yield maker.make(file.name, line, record)

    def fingerprint(self) -> str | None:
        """A hash of the names and the bytes. None where they cannot be read beforehand."""
        if self.text is None and not self.files:
            return None
        digest = hashlib.sha256(ascii(self.text).encode())
        for name, file in self.files.items():
            digest.update(ascii(str(name)).encode())
            if isinstance(file.content, bytes):
                digest.update(file.content)
            else:
                with suppress(OSError), file.content.open("rb") as stream:  # rejected when its turn comes
                    digest.update(hashlib.file_digest(stream, "sha256").digest())
        return digest.hexdigest()

    def parquet_files(self) -> list[LenientFile]:
        return [] if self._is_corpus else [f for name, f in self.files.items() if self._kind(name, f) == "parquet"]

    def _opened(self) -> Iterator[tuple[PurePosixPath, LenientFile]]:
        yield from self.files.items()
        if self.is_pipe:
            with ExitStack() as stack:
                stream = sys.stdin.buffer if self.path == "-" else stack.enter_context(self.location.open("rb"))
                yield PurePosixPath(self.location.name), LenientFile(self.name, cast(Any, Pipe(stream)))

    def _kind(self, name: PurePosixPath, file: LenientFile) -> str:
        if self.format:
            return "text" if self.format == "brat" else self.format
        try:
            return kind_of(name, file, self.encoding, has_columns=self._has_columns)
        except (BartNerError, OSError):  # reading meets the same fault, and rejects the file for it
            return "text"

    def _needs_corpus_reader(self) -> bool:
        """Whether the texts are inside annotations, as in CoNLL, or in a dataset."""
        if self.options.get("columns") or self.options.get("tag_names"):
            return True
        if not self.is_pipe and (not self.files or is_saved_dataset(self.location)):
            return True
        if self.format or self.is_pipe:
            return self.format not in ("", "brat", *KINDS)
        if self._has_columns or any(name.suffix == ".ann" for name in self.files):
            return False
        name, file = next(iter(self.files.items()))
        if ending(name) in _CORPUS_ENDINGS:
            return True
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", BartNerWarning)
            if (kind := self._kind(name, file)) != "text":
                _, first = next(read_records(name, file, kind, RowMaker(None, None, 0, self.encoding)), (None, None))
                if isinstance(first, dict) and find_name(list(first), "text"):
                    return False
            try:
                document = next(iter_documents(file.name, encoding=self.options.get("encoding")), None)
            except (BartNerError, OSError):
                return False
        if document is None or (kind == "jsonl" and not isinstance(first, dict)):
            return False
        if kind == "text":
            message = f"{self.path} is read as an annotated corpus; if it is plain text, say --from text"
            warnings.warn(message, BartNerWarning, stacklevel=2)
        return True
