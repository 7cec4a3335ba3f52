"""Any column of tags, such as parts of speech, read and scored as they are.

Each word becomes an entity whose label is its tag. The tagger and the scorer then need no second mode: the projection
has only B tags, so every word gets one label, and strict precision and recall both equal accuracy.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Unpack

from ..corpora import ReadOptions
from ..corpora.column_layout import find_layout
from ..corpora.formats.conll import read_sentences
from ..corpora.reading import ReadState
from ..corpora.records import make_sentence
from ..corpora.splits import find_splits
from ..evaluation import score_documents
from ..files.file import File
from ..files.folders import exists, list_files
from ..model.entities import Document
from ..model.errors import BartNerError

_MEANINGFUL = ("precision", "recall", "f1", "documents", "macro", "per_label", "confusion", "interval")


def read_word_tags(source: str, **options: Unpack[ReadOptions]) -> list[Document]:
    """The sentences of one split in columns. `columns` names the word column and one tag column."""
    reading, path = ReadState(**options), Path(source).expanduser()
    if len(reading.columns or ()) != 2:
        raise BartNerError("--word-tags needs the word column and one tag column, as in --columns 1,2")
    if reading.labels or reading.tag_names or reading.format:
        raise BartNerError("--word-tags takes every tag of a column as it is: drop --labels, --tag-names and --from")
    if not source or not exists(path):
        raise BartNerError(f"{source}: no such file or folder")
    splits = find_splits(path, list_files(path))
    if len(splits) > 1:
        raise BartNerError(f"{source} holds the splits {', '.join(splits)}; name one split's file or folder")
    documents = [each for files in splits.values() for file in files.values() for each in _read(file, reading)]
    reading.report()
    if not documents:
        raise BartNerError(f"{source}: no sentence could be read")
    return documents


def _read(file: File, reading: ReadState) -> Iterator[Document]:
    if (layout := find_layout(file, reading)) is None or not layout.schemes:
        raise BartNerError(f"{file.name}: expected a word on each line, with its tags in columns")
    (column,) = layout.schemes
    for sentence in read_sentences(file, replace(layout, schemes={column: "bare"}), reading):
        with reading.record(f"{file.name}:{sentence.rows[0][0]}"):
            for number, cells in sentence.rows:
                if len(cells) != layout.width:
                    reading.place = f"{file.name}:{number}"
                    raise BartNerError(f"expected {layout.width} columns but found {len(cells)}")
            words = [cells[layout.word] for _, cells in sentence.rows]
            tags = [(cells[column], [(index, index + 1)]) for index, (_, cells) in enumerate(sentence.rows)]
            yield make_sentence(reading.next_id(), words, tags, document=sentence.document)


def score_word_tags(gold: Sequence[Document], predicted: Sequence[Document]) -> dict[str, Any]:
    """Accuracy, each tag's precision and recall, and the confusion matrix."""
    report = score_documents(gold, predicted)
    return {"accuracy": report["recall"]} | {key: report[key] for key in _MEANINGFUL}
