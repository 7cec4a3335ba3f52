"""Cuts documents into the windows that the model reads: the one way, for training, evaluation and tagging."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, pairwise
from typing import Any

from .entities import Document, Span
from .segmentation import line_breaks_in, split_at_line_breaks, split_sentences, split_windows, split_words
from .settings import Cutting
from .spelling import plain_spelling, whole_words, without_particles
from .subwords import case_of, layout_marks, tokenize_words
from .windows import CutText, Window

# A narrower gap is found after full stops, and in justified lines.
_COLUMN_GAP = "   "


class Cutter:
    """`around` is the ids that the tokenizer puts before a text, and after it.

    The ids of a word's subwords are raised by `case_step` times the number of its case.
    """

    def __init__(self, tokenizer: Any, settings: Cutting, around: tuple[list[int], list[int]], case_step: int) -> None:
        self._case_step = case_step
        self._tokenizer, self._settings, (self._prefix, self._suffix) = tokenizer, settings, around
        self._room = settings.window_size - len(self._prefix) - len(self._suffix)
        self._overlap = settings.window_overlap or 0
        self._limit = max(1, (self._room - self._overlap) // 2)
        self._ranges: dict[Span, Span] = {}  # a long text repeats the same few, which then take memory once
        self._marks: tuple[int, int] | None = None

    def _words_of(self, document: Document) -> Sequence[Span]:
        if document.words is not None:
            return document.words
        words = whole_words(document.text, self._tokenize) if self._settings.normalize else split_words(document.text)
        return list(without_particles(document.text, words)) if self._settings.split_particles else words

    def cut(self, documents: Sequence[Document]) -> list[CutText]:
        spans = list(map(self._words_of, documents))
        words = [[each.text[a:b] for a, b in own] for each, own in zip(documents, spans, strict=True)]
        ids_of = self._tokenize(chain(*words))
        return [
            self._cut(document, own_spans, [ids_of[word] for word in own_words])
            for document, own_spans, own_words in zip(documents, spans, words, strict=True)
        ]

    def _tokenize(self, words: Iterable[str]) -> dict[str, list[int]]:
        settings = self._settings
        read_as = {word: plain_spelling(word) if settings.normalize else word for word in dict.fromkeys(words)}
        folding = {"fold_capitals": settings.fold_capitals, "fold_case": settings.fold_case}
        ids_of = tokenize_words(self._tokenizer, read_as.values(), limit=self._limit, **folding)
        if step := self._case_step:
            ids_of = {word: [each + step * case_of(word) for each in ids] for word, ids in ids_of.items()}
        return {word: ids_of[spelling] for word, spelling in read_as.items()}

    def _cut(self, document: Document, words: Sequence[Span], ids: Sequence[list[int]]) -> CutText:
        text, by_line = document.text, self._settings.newline_ends_sentence
        walls: list[int] = []
        if document.words is not None:
            passages = [(0, len(words))] if words else []
        elif not self._settings.across_sentences:
            passages = split_sentences(text, words, newline_ends_sentence=by_line)
        else:
            passages = split_at_line_breaks(text, words, least=1 if by_line else 2)
            if passages and not by_line:
                walls, passages = [first for first, _ in passages[1:]], [(0, len(words))]
        marks = dict(self._layout(text, words, ids)) if self._settings.see_layout else {}
        return CutText(words, [window for each in passages for window in self._windows(each, ids, marks)], walls)

    def _layout(self, text: str, words: Sequence[Span], ids: Sequence[list[int]]) -> Iterator[tuple[int, list[int]]]:
        """Each word that follows a line break, a blank line or a gap between columns, and the ids that say so."""
        for word, ((_, end), (start, _)) in enumerate(pairwise(words), start=1):
            if (gap := text[end:start]) not in ("", " "):
                line_break, tab = self._marks = self._marks or layout_marks(self._tokenizer)
                marks = [line_break] * min(2, line_breaks_in(gap)) or [tab] * ("\t" in gap or _COLUMN_GAP in gap)
                yield word, marks[: self._limit - len(ids[word])]

    def _windows(self, passage: Span, ids: Sequence[list[int]], marks: dict[int, list[int]]) -> Iterator[Window]:
        sizes = [len(ids[word]) + len(marks.get(word, ())) for word in range(*passage)]
        for first, stop in split_windows(sizes, size=self._room, overlap=self._overlap):
            input_ids = [*self._prefix]
            subwords: list[Span] = []
            for word in range(passage[0] + first, passage[0] + stop):
                input_ids += marks.get(word, ()) if subwords else ()
                own = (len(input_ids), len(input_ids) + len(ids[word]))
                subwords.append(self._ranges.setdefault(own, own))
                input_ids += ids[word]
            yield Window(input_ids + self._suffix, subwords, passage[0] + first, passage)
