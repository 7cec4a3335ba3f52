"""E-mail, web pages, Word files and workbooks: their texts as one record, and the copy with that record's new ones."""

from collections import Counter
from typing import NamedTuple

from ...files.copies import COPIED, FILE_NAME, Editor, as_mbox, check_readable, copy_of, split_ending
from ...files.documents import file_messages, kind_of, read_content
from ...files.file import File
from .step import Redaction

Texts = list[dict[str, str]]  # each under its header


class Copy(NamedTuple):
    name: str
    data: bytes
    counts: dict[str, int]
    left_out: list[str]


def texts_of(data: bytes, kind: str) -> Texts:
    found: dict[tuple[str, str], str] = {}
    copy_of(data, kind, Editor(lambda header, text: found.setdefault((header, text), text)))
    return [{header: text} for header, text in found]


def copy_with(data: bytes, kind: str, old: Texts, new: Texts) -> tuple[bytes, list[str]]:
    """The copy, and what it lacks."""
    changes = {next(iter(was.items())): next(iter(now.values())) for was, now in zip(old, new, strict=True)}
    editor = Editor(lambda header, text: changes[header, text])
    return copy_of(data, kind, editor), list(dict.fromkeys(editor.left_out))


def redact_file(redaction: Redaction, name: str, data: bytes) -> Copy:
    """One file in memory. A PDF comes out as text, and what is no document is read as text."""
    file, kind, (stem, ending) = File(name, data), kind_of(name, data), split_ending(name)
    if kind in COPIED:
        originals = [message for _, message in file_messages(file, kind)]
        records, left_out = [texts_of(each, kind) for each in originals], []
    else:
        check_readable(name, data)
        content = read_content(data, kind) if kind else None
        records, left_out = (
            [[{"text": content.text if content else file.text("utf-8")}]],
            content.unread if content else [],
        )
    results = redaction.redact([(record, {FILE_NAME: stem}) for record in records])
    if kind in COPIED:
        copies = [
            copy_with(each, kind, old, new.record[0])
            for each, old, new in zip(originals, records, results, strict=True)
        ]
        data = b"".join(as_mbox(copy) if kind == "mbox" else copy for copy, _ in copies)
        left_out = list(dict.fromkeys(note for _, notes in copies for note in notes))
    else:
        data, ending = results[0].record[0][0]["text"].encode(), ending + ".txt" * bool(kind)
    counts = sum((each.counts for each in results), Counter[str]())
    return Copy(results[0].record[1][FILE_NAME] + ending, data, dict(counts), left_out)
