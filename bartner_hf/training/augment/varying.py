"""A corpus as one pass over it shows it: its sentences alone or together, changed, and among made-up texts."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple, TypeVar

from ...model.processing_bartner import BartNerProcessor
from ...model.segmentation import STOPS
from ...model.windows import by_text
from ..rows import Progress, Row, Rows
from .changes import recased, wrapped
from .layouts import Layouts
from .pieces import Piece, joined, sentences_of
from .stock import Stock

T = TypeVar("T")

_MADE_UP = 0.15  # texts for each sentence of the corpus
_WRAPPED = 0.2
_KEEPS_ITS_WORDS = 0.6  # of the records that came split into words, when shown alone
# The least and the most of a window that a passage fills. The rest is for what the changes add.
_FILLED = (0.4, 0.85)


class _Unit(NamedTuple):
    """A sentence or a line. `opens` is whether it starts a record, and `stands_apart` whether it starts a text."""

    piece: Piece
    subwords: float
    is_split: bool
    opens: bool
    stands_apart: bool


def copies(repeated: list[T], most: int, total: int) -> list[T]:
    """Up to `most` copies of each, but no more than a quarter of `total` in all."""
    return repeated * min(most, total // (4 * len(repeated))) if repeated else []


def varied(
    plain: Rows, processor: BartNerProcessor, *, seed: int, turn: int, repeats: int, progress: Progress
) -> list[Row]:
    """Of two turns over the same documents, one has a sentence alone and one with its neighbours."""
    # An open model's label may be a role, such as "seller". Like an attribute, that is lost with the text around it.
    in_context = bool(plain.curriculum or processor.asked)
    random, units = Random(f"{seed} {turn}"), list(_units(plain, set(processor.labels), in_context=in_context))
    broken = [unit for unit in units if any(each.is_discontinuous for each in unit.piece.entities)]
    alone, pieces = copies(broken, repeats, len(units)), []
    for number, passage in enumerate(_passages(units, processor.window_size, Random(f"{seed} passages {turn // 2}"))):
        if processor.across_sentences and len(passage) > 1 and (number + turn) % 2:
            pieces.append((_as_one_text(passage, random), False))
        else:
            alone += passage
    pieces += ((unit.piece, unit.is_split) for unit in alone)

    changed = []
    for piece, is_split in pieces:
        if processor.see_layout and not processor.newline_ends_sentence and random.random() < _WRAPPED:
            piece, is_split = wrapped(piece, random, may_hyphenate=processor.normalize), False
        changed.append(recased(piece, random).document(is_split=is_split and random.random() < _KEEPS_ITS_WORDS))
    sentences, made_up = [unit.piece for unit in units], []
    has_lines = processor.see_layout or processor.newline_ends_sentence
    if has_lines and not processor.asked and (stock := Stock(sentences)).entities:
        layouts = Layouts(stock, sentences, random)
        made_up = [recased(layouts.make(), random).document() for _ in range(round(_MADE_UP * len(units)))]

    # An entity that a change has made inexpressible would be learned as no entity. Such a text is shown as it was.
    made = Rows(changed, processor, progress, plain.curriculum)
    spoiled = [piece.document(is_split=True) for (piece, _), lost in zip(pieces, made.lost, strict=True) if lost]
    # Nobody knows the attributes and relations in a made-up text.
    return _whole(made) + _whole(Rows(made_up, processor)) + Rows(spoiled, processor, float, plain.curriculum).rows


def _whole(made: Rows) -> list[Row]:
    return [row for own, lost in zip(by_text(made.cuts, made.rows), made.lost, strict=True) if not lost for row in own]


def _passages(units: Sequence[_Unit], window_size: int, random: Random) -> Iterator[list[_Unit]]:
    passage: list[_Unit] = []
    room = 0.0
    for unit in units:
        if unit.stands_apart or unit.subwords > room:
            if passage:
                yield passage
            passage, room = [], random.uniform(*_FILLED) * window_size
        passage.append(unit)
        room -= unit.subwords
    yield passage


def _units(plain: Rows, labels: set[str], *, in_context: bool) -> Iterator[_Unit]:
    """Records of one sentence are taken for neighbours, unless they name different documents."""
    source, was_long = None, False
    for record, (document, cut) in enumerate(zip(plain.documents, plain.cuts, strict=True)):
        pieces = sentences_of(document, cut.words, labels, record, in_context=in_context)
        per_word = sum(len(each.input_ids) for each in cut.windows) / (sum(len(w.subwords) for w in cut.windows) or 1)
        is_long = len(pieces) > 1 or (in_context and "\n" in document.text)  # a heading ends with its text
        is_apart = document.document != source or was_long or is_long
        for number, piece in enumerate(pieces):
            opens = number == 0
            yield _Unit(piece, per_word * len(piece.words), document.words is not None, opens, opens and is_apart)
        source, was_long = document.document, is_long


def _as_one_text(passage: Sequence[_Unit], random: Random) -> Piece:
    """Between records stands a space, a line break or a blank line. A headline is most often followed by a break."""
    after_a_stop, otherwise = random.choice([(" ", " "), (" ", "\n"), (" ", "\n\n"), ("\n", "\n"), ("\n\n", "\n\n")])
    pieces = [passage[0].piece]
    for unit in passage[1:]:
        gap = after_a_stop if STOPS.intersection(pieces[-1].words[-2:]) else otherwise
        pieces.append(unit.piece.after(gap) if unit.opens else unit.piece)
    return joined(pieces)
