"""What is asked for, and where it is in one string: by the rules, the model and the user's own patterns."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

import regex

from ...model.entities import Entity
from ...model.errors import BartNerError
from ...model.labels import Labels, describe_labels
from .dates import find_dates
from .fields import find_fields, kind_of_header
from .judging import ORGANIZATION, RIVAL, judged
from .numbers import find_numbers
from .online import find_online
from .people import find_people, given_names, is_eponym, whole_name
from .places import find_places, whole_place
from .words import END, KINDS, START, Finding, either, folded, kinds_by, matches, written

_RULES = (find_online, find_fields, find_dates, find_numbers, find_places, find_people)
_NAMES = ("PERSON", "LOCATION", "INSTITUTION")
_WIDER = ("date", "dates", "age")  # someone who names these means a year and any age too
_SHARE = 0.5  # of the model's own threshold, since a miss costs more than a word removed in vain
_ASKED_SHARE = 0.4  # of that again: what lies between is what a report shows as left
_KEY = regex.compile(r"(?<=\n)[^\n]+$|\S+$")
_STRUCTURE = regex.compile(r"""[^"\t|]+""")


def placeholder_of(label: str) -> str:
    return "_".join(label.upper().split())


def kind_of_label(label: str) -> str | None:
    """`ssn`, `US_SSN` and `Social Security number` are one kind."""
    plain = " ".join(folded(label).replace("_", " ").split())
    return placeholder_of(plain) if placeholder_of(plain) in KINDS else kinds_by("names").get(plain)


class Finder:
    """`asked` and `least_asked` are for the model. `unfound` are the labels that only it could find, and lacks."""

    def __init__(
        self,
        ner: Any,
        labels: Labels | None,
        add: Labels,
        keep: Iterable[str],
        patterns: Mapping[str, str | Sequence[str]],
        threshold: float | None,
    ) -> None:
        named = (describe_labels(labels) if labels is not None else {}) | (describe_labels(add) if add else {})
        self.placeholders = dict(zip(KINDS, KINDS, strict=True)) if labels is None else {}
        own: dict[str, str] = {}
        for label, words in named.items():
            if kind := kind_of_label(words) or (kind_of_label(label) if words == label.replace("_", " ") else None):
                self.placeholders[kind] = placeholder_of(label)
            if not kind or folded(words) in _WIDER:
                self.placeholders[f"={label}"], own[folded(words)] = placeholder_of(label), f"={label}"
        self._patterns = [
            (f"={name}", _compiled(name, pattern))
            for name, own in patterns.items()
            for pattern in ([own] if isinstance(own, str) else own)
        ]
        self.placeholders |= {name: placeholder_of(name[1:]) for name, _ in self._patterns}
        self._choose_questions(ner.config, own, named)
        self._least_own = ner.threshold if threshold is None else threshold
        self._least = _SHARE * ner.threshold if threshold is None else threshold
        self.sure = 2 * self._least  # from here on, a name is looked for in the rest of its record
        self.least_asked = _ASKED_SHARE * self._least
        terms = either(" ".join(term.split()) for term in keep if term.strip()).replace(" ", r"\s+")
        names = either(self.placeholders.values())
        self._kept = regex.compile(
            rf"\[{names}(?:_\d+)?\]" + (rf"|(?i:{START}{terms}{END})" if terms != "(?:)" else "")
        )

    def _choose_questions(self, config: Any, own: dict[str, str], named: dict[str, str]) -> None:
        kinds = {words: kind for words, kind in kinds_by("asks").items() if kind in self.placeholders}
        kinds |= {ORGANIZATION: ORGANIZATION} if ORGANIZATION in kinds else {}
        if config.is_open:
            self._kinds = (dict.fromkeys(written("rivals"), RIVAL) if kinds else {}) | kinds | own
        else:
            wanted = kinds | own | {folded(kind[1:]): kind for kind in own.values()}
            its = describe_labels(config.labels, config.label_descriptions).items()
            found = {
                name: wanted.get(folded(name)) or wanted.get(folded(words)) or kind_of_label(words)
                for name, words in its
            }
            self._kinds = {
                name: kind for name, kind in found.items() if kind and kind in (*self.placeholders, *wanted.values())
            }
        self.asked = list(self._kinds)
        ruleless = [kind for words, kind in own.items() if words not in _WIDER]
        needed = [kind for kind in self.placeholders if kind in ("PERSON", "LOCATION", *ruleless)]
        self.unfound = [kind.lstrip("=") for kind in needed if kind not in self._kinds.values()]
        if self.unfound and (named or not self.asked):
            cause = f"this model has no label {self.unfound[0][:100]!r}, only {', '.join(config.labels[:50])}"
            raise BartNerError(f"{cause}. The starter `general` takes any labels")

    def find(self, text: str, entities: Sequence[Entity]) -> tuple[list[Finding], list[Finding]]:
        """What is to go, perhaps with overlaps, and what the model named but is left."""
        guesses = [Finding(*span, self._kinds[each.label], each.score) for each in entities for span in each.spans]
        guesses = sorted(piece for each in guesses for piece in _pieces(text, each))
        own = [each for each in guesses if each.kind.startswith("=")]
        weighed = list(judged(text, [each for each in guesses if not each.kind.startswith("=")]))
        found = [each for name, pattern in self._patterns for each in matches(pattern, text, name)]
        rivals = {
            at for each in guesses if each.kind == RIVAL and (each.score or 0) > self.sure for at in range(*each[:2])
        }
        ruled = [each for rule in _RULES for each in rule(text)]
        ruled += [each for each in given_names(text) if each.start not in rivals]
        found += [each for each in ruled if each.kind not in _NAMES or not is_eponym(text, each.start, each.end)]
        found += [each for each in own if (each.score or 0) >= self._least_own]
        found += [each for each in weighed if (each.score or 0) >= self._least]
        found = [_whole(text, each) for each in self.unkept(text, found) if each.kind in self.placeholders]
        return found, [each for each in (*own, *weighed) if each.kind in self.placeholders]

    def unkept(self, text: str, found: Iterable[Finding]) -> list[Finding]:
        """Without those that lie within a term to keep, or in a placeholder that the text already has."""
        kept: dict[int, int] = {}
        for term in self._kept.finditer(text):
            kept |= dict.fromkeys(range(*term.span()), term.end())
        return [each for each in found if max(each.start, kept.get(each.start, 0)) < each.end]


def _compiled(name: str, pattern: str) -> regex.Pattern[str]:
    try:
        return regex.compile(pattern)
    except regex.error as error:
        raise BartNerError(f"the pattern for {name} is no regular expression: {error}") from None


def _pieces(text: str, guess: Finding) -> Iterator[Finding]:
    """The model may run across the quotes of JSON or the cells of a row, which have to stay."""
    if (
        text.startswith(":", guess.end)
        and (key := _KEY.search(text, guess.start, guess.end))
        and kind_of_header(key[0])[0]
    ):
        guess = guess._replace(end=key.start())  # the name of the next field
    for piece in _STRUCTURE.finditer(text, guess.start, guess.end):
        is_key = regex.match(r'" ?:', text, pos=piece.end()) and not regex.search(r"\p{Lu}\p{Ll}+ ", piece[0])
        if regex.search(r"\w", piece[0]) and not is_key:
            yield guess._replace(start=piece.start(), end=piece.end())


def _whole(text: str, each: Finding) -> Finding:
    if each.kind == "PERSON" and each.score is not None:
        return whole_name(text, each)
    return whole_place(text, each) if each.kind in ("ADDRESS", "LOCATION", "INSTITUTION") else each
