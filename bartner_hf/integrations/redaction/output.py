"""The copy: which shape it has, what its files are called, and which writer each gets."""

import sys
from base64 import b64decode, b64encode
from collections import Counter
from collections.abc import Collection, Iterator
from itertools import chain, groupby
from pathlib import Path, PurePosixPath
from typing import Any

from ...files.copies import COPIED, as_mbox, split_ending
from ...files.documents import kind_of
from ...files.endings import FORMAT_OF_ENDING, ending, text_ending
from ...files.folders import listed
from ...files.guard import Name, is_stream
from ...files.records import write_records
from ...files.writing import atomic_file, atomic_path
from ...inference.outputs import Output
from ...inference.tasks import Task
from ...model.entities import Row
from ...model.errors import BartNerError, warn
from ...steps.redaction.documents import copy_with
from .parquet import write_parquet_copy
from .source import CopiedInput

_NEW_ENDINGS = {"pdf": ".txt", "corpus": ".jsonl"}


class Copy:
    """`counts` has the placeholders of each kind, once the copy is written."""

    def __init__(self, source: CopiedInput, path: str, *, kept: Collection[str], overwrite: bool) -> None:
        self._source, self._kept, self._shape = source, {name.casefold() for name in kept}, _shape(source, path)
        source.as_text = self._shape in ("jsonl", "text")
        source.has_names = source.is_many or (self._shape == "jsonl" and bool(source.files))
        self.counts, self._notes = Counter[str](), Counter[str]()
        self._names = list(source.files)
        self._paths: dict[PurePosixPath, PurePosixPath] = {PurePosixPath(): PurePosixPath()}
        self._taken = Counter[str]()
        self._renamed: list[PurePosixPath] = []
        format, claims = f"redacted {self._shape}", list(map(str, source.files))
        self.output = Output(
            path, format, self._write, _row, self._shape == "folder", claims, True, overwrite, "copied"
        )

    def tell(self) -> None:
        if self._renamed:
            what = f"{len(self._renamed):,} name(s) of files or folders held personal data, and are now"
            warn(f"{what}: {listed(self._renamed)}")
        for note in self._notes:
            warn(f"left out of {note}")
        if self.counts and self._source.text is None:
            print(
                "removed:", ", ".join(f"{count:,} {kind}" for kind, count in self.counts.most_common()), file=sys.stderr
            )

    def _write(self, rows: Iterator[Row], target: Name) -> None:
        files = (self._file(own) for _, own in groupby(rows, key=lambda row: row.get("file")))
        if self._shape == "jsonl":
            write_records((each for path, _, own in files for each in _lines(path, own)), target, "jsonl")
            return
        if self._shape == "folder":
            Path(target).mkdir()
        for path, first, own in files:
            self._write_file(own, Path(target, path) if self._shape == "folder" else target, first, str(path))

    def _file(self, rows: Iterator[Row]) -> tuple[PurePosixPath, Row, Iterator[Row]]:
        first, path = next(rows), PurePosixPath()
        if first["name"] and self._names:
            path = self._path(self._names[first["file"]], first["name"], _NEW_ENDINGS.get(first["format"], ""))
        return path, first, self._counted(chain([first], rows), str(path) if self._source.is_many else "the copy")

    def _counted(self, rows: Iterator[Row], name: str) -> Iterator[Row]:
        for row in rows:
            self.counts.update(row["counts"])
            notes = [
                *row.get("unread", ()),
                *["annotations with offsets into a changed text"] * row["lost_annotations"],
            ]
            self._notes.update(f"{name}: {note}" for note in notes)
            if row["record"] is not None:
                yield row

    def _path(self, old: PurePosixPath, parts: list[str], added: str | None) -> PurePosixPath:
        """A file's or a folder's path in the copy. `added` follows a file's own ending. No two are the same."""
        if old not in self._paths:
            stem, end = (old.name, "") if added is None else split_ending(old.name)
            # An archive may have names that lead out of the folder.
            new, parent = "_" if parts[-1] == ".." else parts[-1], self._path(old.parent, parts[:-1], None)
            path = first = parent / f"{new}{end}{added or ''}"
            while self._taken[str(path).casefold()]:
                self._taken[str(first).casefold()] += 1
                path = parent / f"{new}-{self._taken[str(first).casefold()]}{end}{added or ''}"
            self._taken[str(path).casefold()] += 1
            self._paths[old] = path
            self._renamed += [path] if new != stem else []
        return self._paths[old]

    def _write_file(self, rows: Iterator[Row], target: Name, layout: Row, name: str) -> None:
        records, format = (row["record"] for row in rows), layout["format"]
        if format in ("docx", "xlsx"):
            with atomic_path(target) as staged:
                staged.write_bytes(b64decode(next(records)))
        elif format in COPIED:
            with atomic_file(target) as stream:
                stream.writelines(
                    (as_mbox(data) if format == "mbox" else data).decode() for data in map(b64decode, records)
                )
        elif format == "parquet":
            original = self._source.files[self._names[layout["file"]]]
            if write_parquet_copy(rows, target, original, layout["columns"] or list(layout["record"]), self._kept):
                where = name if self._source.is_many else "the copy"
                self._notes[f"{where}: binary values, and personal dates and numbers, which are now null"] += 1
        elif format in ("text", "lines", "pdf", "empty"):
            with atomic_file(target) as stream:
                stream.writelines(_text(rows, format))
        else:
            style = {key: layout[key] for key in ("delimiter", "bom", "columns") if key in layout}
            write_records(records, target, "jsonl" if format == "corpus" else format, **style)


def _row(task: Task) -> Row:
    """Nothing of the input but its layout."""
    row = task.row | dict(task.document.extra)
    if task.format in COPIED:
        data, row["unread"] = copy_with(task.record, task.format, task.row["record"], row["record"])
        row["record"] = b64encode(data).decode()
    return row


def _lines(path: PurePosixPath, rows: Iterator[Row]) -> Iterator[Any]:
    """A file that is one text has its name as its id."""
    for row in rows:
        is_named = row["format"] in ("text", "pdf") and path.name
        yield {"id": str(path).removesuffix(".txt")} | row["record"] if is_named else row["record"]


def _text(rows: Iterator[Row], format: str) -> Iterator[str]:
    written = 0
    for row in rows:
        if format == "lines":  # a rejected line is left blank, so that the others keep their numbers
            yield "\n" * (row["line"] - written - 1) + row["record"]["text"] + "\n"
        else:
            yield "\n" * bool(written) + row["record"]["text"] + "\n" * (format == "pdf")
        written = row["line"]


def _shape(source: CopiedInput, output: str) -> str:
    """A "folder" or a "file" in the input's own formats, or else "jsonl" or "text". A name must not promise another."""
    said = FORMAT_OF_ENDING.get(ending(output)) or kind_of(output)
    if said == "jsonl" or (source.is_many and is_stream(output)):
        return "jsonl"
    if source.is_many:
        return "folder"
    own = source.first_format()
    if own in (*COPIED, "pdf") and (ending(output) == ".txt" or (is_stream(output) and own in ("docx", "xlsx", "pdf"))):
        return "text"
    if own == "pdf":
        raise BartNerError(
            f"{output}: a PDF is redacted as text, since words under a box can still be read; end it in .txt"
        )
    if said and said != own and own != "empty" and ending(output) != ending(source.name):
        raise BartNerError(f"{output}: a copy has its input's format, or else JSON Lines; give it another ending")
    if own == "parquet" and is_stream(output):
        raise BartNerError("Parquet cannot go to a stream; name a file with --output")
    if not said:
        text_ending(output)
    return "file"
