"""Other ways in which the same words get written: in another case, wrapped, and hyphenated."""

from collections.abc import Callable, Iterator
from random import Random

from ...model.segmentation import line_breaks_in
from .pieces import Piece

_CASES: dict[Callable[[str], str], float] = {str: 0.7, str.lower: 0.2, str.upper: 0.07, str.capitalize: 0.03}
_WIDTHS = (25, 80)  # of a wrapped line, in characters
_HYPHENATED = 0.3  # the share of wrapped texts
_SHORTEST_HALF = 3


def recased(piece: Piece, random: Random) -> Piece:
    """Most often as it is. Text in lower case may also lose its last stop, as chat does."""
    (change,) = random.choices(list(_CASES), list(_CASES.values()))
    last = len(piece.words) - 1
    ends_in_a_stop = last and piece.words[last] == "." and all(last not in each.words for each in piece.entities)
    if change is str.lower and ends_in_a_stop and random.random() < 0.5:
        piece = piece.part(0, last)
    return piece._replace(words=tuple(map(change, piece.words)))


def wrapped(piece: Piece, random: Random, *, may_hyphenate: bool) -> Piece:
    """Lines of one width. One of them ends in an entity if it can, since by chance few would."""
    width, hyphenates = random.randint(*_WIDTHS), may_hyphenate and random.random() < _HYPHENATED
    words, gaps = list(piece.words), list(piece.gaps)
    columns = _columns(piece)
    within = [word for each in piece.entities for word in each.words[not hyphenates :] if columns[word] >= _WIDTHS[0]]
    anchor = random.choice(within) if within else 0
    for word in (*_line_starts(piece, range(anchor - 1, 0, -1), width), *([anchor] if anchor else ())):
        _break_at(word, words, gaps, random, hyphenates=hyphenates)
    for word in _line_starts(piece, range(anchor + 1, len(words)), width):
        _break_at(word, words, gaps, random, hyphenates=hyphenates)
    return piece._replace(words=tuple(words), gaps=tuple(gaps))


def _columns(piece: Piece) -> list[int]:
    """How far into its line each word ends."""
    columns = [0]
    for gap, word in zip(piece.gaps, piece.words, strict=True):
        columns.append(len(word) + (0 if line_breaks_in(gap) else columns[-1] + len(gap)))
    return columns[1:]


def _line_starts(piece: Piece, words: range, width: int) -> Iterator[int]:
    """Where lines fill up, going forwards or backwards."""
    column = 0
    for word in words:
        column = 0 if line_breaks_in(piece.gaps[word]) else column + len(piece.words[word]) + len(piece.gaps[word])
        if column > width and piece.words[word][:1].isalnum():
            column = 0
            yield word


def _break_at(word: int, words: list[str], gaps: list[str], random: Random, *, hyphenates: bool) -> None:
    whole = words[word]
    if hyphenates and whole.isalpha() and len(whole) >= 2 * _SHORTEST_HALF:
        half = random.randint(_SHORTEST_HALF, len(whole) - _SHORTEST_HALF)
        words[word] = f"{whole[:half]}-\n{whole[half:]}"
    elif gaps[word] == " ":
        gaps[word] = "\n"
