"""The running state of one output, which every writer is handed: what the format could not hold."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from operator import attrgetter

from ..files.json_records import json_line
from ..model.entities import Document, Entity, Row, WordIndex, entity_rows
from ..model.errors import BartNerError, warn
from ..model.segmentation import split_sentences, split_words

_IS_DISCONTINUOUS = attrgetter("is_discontinuous")


def further_keys(row: Row, *held: str) -> Row:
    """What an entity's row has beyond what every format with relations holds, and beyond `held`."""
    taken = ("label", "spans", "text", "score", "relations", *held)
    return {key: value for key, value in row.items() if key not in taken}


def note_of(row: Row, *held: str) -> str:
    """The further keys as a note of one line, which `keys_of_note` reads."""
    note = (keys := further_keys(row, *held)).get("note")
    if len(keys) == 1 and isinstance(note, str) and note.isprintable() and note.strip(" {") == note:
        return note
    return json_line(keys)[:-1] if keys else ""


@dataclass
class Sentence:
    """What formats that count in words hold. `id` is None where the sentence's position says it."""

    id: str | None
    document: str | None
    words: list[str]
    entities: list[tuple[str, tuple[int, ...]]]


@dataclass
class Writing:
    """`paths` has the name that a document's files get in a brat folder, by its id, if that is not the id itself.

    A table for people has `columns` even if no entity fills them.
    """

    format: str
    allow_loss: bool = False
    newline_ends_sentence: bool = False
    threshold: float = 0.5
    paths: Mapping[str, str] = field(default_factory=dict)
    columns: Sequence[str] = ()

    def __post_init__(self) -> None:
        self._id = ""
        self._lost: Counter[str] = Counter()
        self._notices: Counter[str] = Counter()

    def lose(self, reason: str) -> None:
        """Count an entity that the format cannot hold."""
        self._lost[reason] += 1

    def note(self, what: str, count: int = 1) -> None:
        """Count a change that loses no entity."""
        if count:
            self._notices[what] += count

    def refusal(self, what: str) -> BartNerError:
        """The error for text that the format cannot hold, in the document that `sentences` has reached."""
        return BartNerError(f"{self.format} cannot hold document {self._id}, which has {what}; choose another format")

    def finish(self) -> None:
        """Refuse or tell of any loss. To be called before the output takes its place."""
        if total := self._lost.total():
            reasons = ", ".join(f"{count:,} {reason}" for reason, count in self._lost.most_common())
            loss = f"{self.format} cannot hold {total:,} {'entity' if total == 1 else 'entities'} ({reasons})"
            if not self.allow_loss:
                raise BartNerError(f"{loss}; choose another format, or leave them out with --allow-loss")
            warn(f"{loss}: left out")
        for what, count in self._notices.items():
            warn(f"{what}: {count:,}")

    def rows(
        self, document: Document, loss: str = "discontinuous", is_lost: Callable[[Entity], bool] = _IS_DISCONTINUOUS
    ) -> list[tuple[Entity, Row]]:
        """The entities that the format can hold, each with its row in the project's own form."""
        kept = [entity for entity in document.entities if not is_lost(entity)]
        self._lost += Counter({loss: len(document.entities) - len(kept)})
        return list(zip(kept, entity_rows(kept, document.text), strict=True))

    def sentences(self, documents: Iterable[Document], *, keep_empty: bool = False) -> Iterator[Sentence]:
        """Split words are used as they are. Raw text is cut by the model's rules, whatever its entities."""
        position = 0
        for document in documents:
            self._id = document.id
            is_raw = document.words is None
            spans = split_words(document.text) if document.words is None else document.words
            if not spans and (is_raw or not keep_empty):
                self.note("texts without a word, left out")
                continue
            ranges = [(0, len(spans))]
            if is_raw:
                ranges = split_sentences(document.text, spans, newline_ends_sentence=self.newline_ends_sentence)
            self.note("raw texts cut into sentences and words, which keeps neither spacing nor offsets", is_raw)
            sentences = []
            for first, stop in ranges:
                position += 1
                id = None if is_raw or document.id == str(position) else document.id
                words = [document.text[start:end] for start, end in spans[first:stop]]
                sentences.append(Sentence(id, document.id if is_raw else document.document, words, []))
            word_index = WordIndex(spans)
            for entity in document.entities:
                for key in ("attributes", "relations", "link", "value", "extra"):
                    what = "keys of their own" if key == "extra" else key
                    self.note(
                        f"entities whose {what} {self.format} cannot hold, written without", bool(getattr(entity, key))
                    )
                if not (indices := word_index.words_of(entity.spans)):
                    self.lose("with an edge inside a word")
                    continue
                number = bisect_right(ranges, indices[0], key=lambda words: words[0]) - 1
                first, stop = ranges[number]
                if indices[-1] < stop:
                    sentences[number].entities.append((entity.label, tuple(index - first for index in indices)))
                else:
                    self.lose("across sentences")
            yield from sentences
