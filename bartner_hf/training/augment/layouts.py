"""Made-up lists, tables, forms and letters, in which an entity ends where its line or its cell does."""

from collections.abc import Callable, Sequence
from functools import partial
from random import Random

from .pieces import Piece, joined
from .stock import Stock

_BULLETS = ("", "", "", "", "-", "*", "•", "{}.", "{})")
_BETWEEN_CELLS = ("\t", "\t", "\t", "    ", "|", ";", ",")
_WITHIN_A_LINE = (",", ",", "-", "|", "/", ":")
# The frame of a letter, which few corpora have. In another language it does no harm: it is no entity there either.
_GREETINGS = ("Hi", "Hi", "Hello", "Hey", "Dear", "Good morning", "Thanks", "Thank you")
_CLOSINGS = ("Regards", "Best", "Best regards", "Kind regards", "Best wishes", "Thanks", "Cheers", "Sincerely")


class Layouts:
    def __init__(self, stock: Stock, sentences: Sequence[Piece], random: Random) -> None:
        self._stock, self._sentences, self._random = stock, sentences, random

    def make(self) -> Piece:
        kinds = [self._list, self._table, self._form, self._letter]
        return self._random.choices(kinds, [4, 2, 1.5, 3])[0]()

    def _maybe(self, chance: float, *makers: Callable[[], Piece]) -> list[Piece]:
        return [make() for make in makers if self._random.random() < chance]

    def _entity(self) -> Piece:
        return self._random.choice(self._stock.column(self._random))

    def _name(self) -> Piece:
        return self._random.choice(self._stock.names) if self._stock.names else self._entity()

    def _sentence(self) -> Piece:
        return min(self._random.choices(self._sentences, k=2), key=lambda each: len(each.words))

    def _filler(self, words: Sequence[str] = ()) -> Piece:
        """Mostly with capitals, which are then no sure sign of a name."""
        text = self._random.choice(words or self._stock.fillers or ["-"])
        return Piece.plain(self._random.choice([text, text.capitalize(), text.title(), text.title()]))

    def _key(self) -> Piece:
        """What stands over a column or before a value. It often tells of an entity, without being one."""
        return self._filler(self._stock.cues if self._random.random() < 0.5 else ())

    def _heading(self) -> Piece:
        return Piece.plain(self._key().text + self._random.choice(["", ":"]))

    def _number(self) -> Piece:
        shape = self._random.choice(["#", "##", "##.#", "#,###", "20##-0#-1#", "+## ### ### ####", "(###) 555-01##"])
        digits = "".join(str(self._random.randrange(10)) if each == "#" else each for each in shape)
        return Piece.plain(digits) if self._stock.may_add_numbers else self._filler()

    def _address(self, owner: Piece | None = None) -> Piece:
        user, host = (
            gap.join(word.lower() for word in each.words if word.isascii() and word.isalpha())[:40] or "info"
            for gap, each in ((self._random.choice(["", ".", "_"]), owner or self._name()), ("", self._entity()))
        )
        shape = self._random.choice(["{}@{}.com", "{}@{}.org", "<{}@{}.com>", "www.{1}.com", "https://{1}.org/{0}"])
        return Piece.plain(shape.format(user, host)) if self._stock.may_add_addresses else self._filler()

    def _cells(self) -> Callable[[], Piece]:
        """A maker of cells of one kind."""
        column = partial(self._random.choice, self._stock.column(self._random))
        kinds: list[Callable[[], Piece]] = [column, self._filler, self._number, self._address]
        return self._random.choices(kinds, [14, 3, 2, 1])[0]

    def _list(self) -> Piece:
        random = self._random
        bullet, mark = random.choice(_BULLETS), random.choice(_WITHIN_A_LINE)
        columns = [
            self._cells() if random.random() < 0.85 else self._entity for _ in range(random.choice([1, 1, 1, 2]))
        ]
        items = [_in_a_row([make() for make in columns], mark) for _ in range(random.randint(2, 6))]
        if bullet:
            items = [joined([Piece.plain(bullet.format(n)), item], " ") for n, item in enumerate(items, start=1)]
        elif len(columns) == 1 and random.random() < 0.15:
            items = [_in_a_row(items, mark)]
        return joined([*self._maybe(0.1, self._sentence), *self._maybe(0.6, self._heading), *items], "\n")

    def _table(self) -> Piece:
        columns = [self._cells() for _ in range(self._random.randint(2, 3))]
        rows = [[self._key() for _ in columns]] if self._random.random() < 0.7 else []
        rows += ([make() for make in columns] for _ in range(self._random.randint(2, 3)))
        mark = self._random.choice(_BETWEEN_CELLS)
        return joined((_in_a_row(row, mark) for row in rows), "\n")

    def _form(self) -> Piece:
        mark = self._random.choice([":", ":", ":", "\t", "-"])
        rows = ([self._key(), self._cells()()] for _ in range(self._random.randint(1, 4)))
        return joined((_in_a_row(row, mark) for row in rows), "\n")

    def _letter(self) -> Piece:
        random, name = self._random, self._name()
        greeted = self._name() if self._stock.names and random.random() < 0.65 else self._filler()
        greeting = joined([Piece.plain(random.choice(_GREETINGS)), greeted], " ")
        if mark := random.choice([",", ",", "!", ""]):
            greeting = joined([greeting, Piece.plain(mark)], "")
        details = self._maybe(0.5, self._filler, self._entity, self._entity, self._number, partial(self._address, name))
        lines = [name, *details]
        if len(lines) > 1 and random.random() < 0.4:
            at = random.randrange(len(lines) - 1)
            lines[at : at + 2] = [_in_a_row(lines[at : at + 2], random.choice(_WITHIN_A_LINE))]
        closing = self._maybe(0.6, lambda: Piece.plain(random.choice(_CLOSINGS) + ","))
        parts = [greeting, self._sentence(), joined([*closing, *lines], "\n")]
        first, stop = random.choice([(0, 1), (0, 2), (0, 3), (2, 3), (2, 3)])
        return joined(parts[first:stop], random.choice(["\n", "\n\n"]))


def _in_a_row(cells: Sequence[Piece], mark: str) -> Piece:
    if mark.isspace():
        return joined(cells, mark)
    between = Piece.plain(mark).after("" if mark in ",:;" else " ")
    return joined([part for cell in cells for part in (between, cell.after(" "))][1:])
