"""The training windows of each epoch, made from the corpus, the seed and the epoch's number alone."""

from collections.abc import Iterator, Sequence
from itertools import cycle, islice
from random import Random
from typing import Any, NamedTuple

from ...model.entities import Document
from ...model.processing_bartner import BartNerProcessor
from ...model.segmentation import STOPS
from ...model.windows import CutText, Window
from ..coordination import Sentence, new_lists
from ..features import Corpus, WindowDataset, extra_showings
from .changes import recased, wrapped
from .layouts import Layouts
from .pieces import Piece, joined, sentences_of
from .stock import Stock

_MADE_UP = 0.15  # texts for each sentence of the corpus
_WRAPPED = 0.2
_KEEPS_ITS_WORDS = 0.6  # of the records that came split into words, when shown alone
# The least and the most of a window that a passage fills. The rest is for what the changes add.
_FILLED = (0.4, 0.85)

Row = tuple[Window, list[int]]


class _Unit(NamedTuple):
    """A sentence or a line. `opens` is whether it starts a record, and `stands_apart` whether it starts a text."""

    piece: Piece
    subwords: float
    is_split: bool
    opens: bool
    stands_apart: bool


class AugmentedWindows(WindowDataset):
    """Rows are asked for by epoch and number. Of two epochs, one has a sentence alone and one with its neighbours.

    Trainer needs epochs of one length, so a few rows of each are repeated or left for another.
    """

    by_epoch = True

    def __init__(
        self, corpus: Corpus, processor: BartNerProcessor, *, seed: int, repeats: int = 0, lists: float = 0
    ) -> None:
        super().__init__(corpus, processor)
        self._processor, self._seed, self._lists = processor, seed, lists
        self._units = list(_units(self.documents, self.cuts, processor.labels))
        self._sentences = [unit.piece for unit in self._units]
        broken = [unit for unit in self._units if any(each.is_discontinuous for each in unit.piece.entities)]
        self._repeated = broken * extra_showings(repeats, len(broken), len(self._units))
        self._stock = Stock(self._sentences)
        self._made = (0, self._make(0))
        self._length = max(len(self._made[1]), len(self._make(1)))

    def __len__(self) -> int:
        return self._length

    def __getitem__(self, row: int | tuple[int, int]) -> dict[str, Any]:
        epoch, number = row if isinstance(row, tuple) else (0, row)
        window, target = self._rows(epoch)[number]
        return {"row": number, "window": window, "target": target, "input_ids": window.input_ids}

    def lengths(self, epoch: int = 0) -> list[int]:
        return [len(window.input_ids) for window, _ in self._rows(epoch)]

    def _rows(self, epoch: int) -> list[Row]:
        rows = self._made[1] if self._made[0] == epoch else self._make(epoch)
        self._made = epoch, rows if len(rows) == len(self) else list(islice(cycle(rows), len(self)))
        return self._made[1]

    def _make(self, epoch: int) -> list[Row]:
        random, processor = Random(f"{self._seed} {epoch}"), self._processor
        may_wrap = processor.see_layout and not processor.newline_ends_sentence
        plain, changed = [], []
        for piece, is_split in self._pieces(epoch, random):
            plain.append((piece, is_split))
            if may_wrap and random.random() < _WRAPPED:
                piece, is_split = wrapped(piece, random, may_hyphenate=processor.normalize), False
            is_split = is_split and random.random() < _KEEPS_ITS_WORDS
            changed.append(recased(piece, random).document(processor.labels, is_split=is_split))
        if self._stock.entities and (processor.see_layout or processor.newline_ends_sentence):
            layouts = Layouts(self._stock, self._sentences, random)
            made_up = (recased(layouts.make(), random) for _ in range(round(_MADE_UP * len(self._units))))
            changed += (each.document(processor.labels, is_split=False) for each in made_up)
        rows: list[Row] = []
        for number, (document, cut) in enumerate(zip(changed, processor.cut(changed), strict=True)):
            targets = processor.targets(document, cut)
            if targets.inexpressible:  # it would be learned as no entity
                if number >= len(plain):
                    continue
                document = plain[number][0].document(processor.labels, is_split=True)
                targets = processor.targets(document, cut := processor.cut([document])[0])
            rows += zip(cut.windows, targets.sequences, strict=True)
        random.shuffle(rows)
        return rows

    def _pieces(self, epoch: int, random: Random) -> Iterator[tuple[Piece, bool]]:
        """The corpus's own text, each piece with whether it came split into words."""
        alone = list(self._repeated)
        for number, passage in enumerate(self._passages(Random(f"{self._seed} passages {epoch // 2}"))):
            if self._processor.across_sentences and len(passage) > 1 and (number + epoch) % 2:
                yield _as_one_text(passage, random), False
            else:
                alone += passage
        yield from ((unit.piece, unit.is_split) for unit in alone)
        if count := round(self._lists * len(self._units)):
            sentences = [Sentence(each.words, each.entities) for each in self._sentences]
            for words, entities in new_lists(sentences, count, seed=random.getrandbits(32)):
                yield Piece(words, (" ",) * len(words), entities), True

    def _passages(self, random: Random) -> Iterator[list[_Unit]]:
        passage: list[_Unit] = []
        room = 0.0
        for unit in self._units:
            if unit.stands_apart or unit.subwords > room:
                if passage:
                    yield passage
                passage, room = [], random.uniform(*_FILLED) * self._processor.window_size
            passage.append(unit)
            room -= unit.subwords
        yield passage


def _units(documents: Sequence[Document], cuts: Sequence[CutText], labels: Sequence[str]) -> Iterator[_Unit]:
    """Records of one sentence are taken for neighbours, unless they name different documents."""
    label_ids = {label: number for number, label in enumerate(labels)}
    source, was_long = None, False
    for document, cut in zip(documents, cuts, strict=True):
        pieces = sentences_of(document, cut.words, label_ids)
        per_word = sum(len(each.input_ids) for each in cut.windows) / (sum(len(w.subwords) for w in cut.windows) or 1)
        is_apart = document.document != source or was_long or len(pieces) > 1
        for number, piece in enumerate(pieces):
            opens = number == 0
            yield _Unit(piece, per_word * len(piece.words), document.words is not None, opens, opens and is_apart)
        source, was_long = document.document, len(pieces) > 1


def _as_one_text(passage: Sequence[_Unit], random: Random) -> Piece:
    """Between records stands a space, a line break or a blank line. A headline is most often followed by a break."""
    after_a_stop, otherwise = random.choice([(" ", " "), (" ", "\n"), (" ", "\n\n"), ("\n", "\n"), ("\n\n", "\n\n")])
    pieces = [passage[0].piece]
    for unit in passage[1:]:
        gap = after_a_stop if STOPS.intersection(pieces[-1].words[-2:]) else otherwise
        pieces.append(unit.piece.after(gap) if unit.opens else unit.piece)
    return joined(pieces)
