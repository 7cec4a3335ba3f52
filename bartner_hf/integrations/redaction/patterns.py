"""Personal data with a fixed form, found by Presidio's checked patterns."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from presidio_analyzer import predefined_recognizers as known

from ...model.entities import Entity
from ..label_names import plain

# Presidio compares each finding with every other, so it gets a long text in pieces, each with the end of the last.
_PIECE = re.compile(r".{1,2000}\S{0,2000}", re.DOTALL)
_OVERLAP = 100


class _AnyEmailAddress(known.EmailRecognizer):
    def validate_result(self, pattern_text: str) -> bool:
        """Presidio would download a list of domains to check it against."""
        return True


# Where two find the same characters, the first names them.
_RECOGNISERS: dict[str, Callable[[], Any]] = {
    "EMAIL_ADDRESS": _AnyEmailAddress,
    "CREDIT_CARD": known.CreditCardRecognizer,
    "IBAN_CODE": known.IbanRecognizer,
    "IP_ADDRESS": known.IpRecognizer,
    "PHONE_NUMBER": known.PhoneRecognizer,
    "US_SSN": known.UsSsnRecognizer,
    "ACCOUNT_NUMBER": known.UsBankRecognizer,
    "URL": known.UrlRecognizer,
}
_OTHER_NAMES = {
    "email": "EMAIL_ADDRESS",
    "e-mail": "EMAIL_ADDRESS",
    "e-mail address": "EMAIL_ADDRESS",
    "phone": "PHONE_NUMBER",
    "card number": "CREDIT_CARD",
    "credit card number": "CREDIT_CARD",
    "iban": "IBAN_CODE",
}
_PATTERN_OF = {plain(name): name for name in _RECOGNISERS} | _OTHER_NAMES


def has_pattern(label: str) -> bool:
    return plain(label) in _PATTERN_OF


def is_number(label: str) -> bool:
    """People mistype these and write them in local forms, so the patterns miss some that the model finds."""
    return _PATTERN_OF.get(plain(label)) in ("PHONE_NUMBER", "CREDIT_CARD", "ACCOUNT_NUMBER")


class Patterns:
    """Finds those of `labels` that there is a pattern for."""

    def __init__(self, labels: Iterable[str]) -> None:
        named = {_PATTERN_OF.get(plain(label)): label for label in labels}
        self._recognisers = {named[name]: make() for name, make in _RECOGNISERS.items() if name in named}

    def find(self, text: str) -> Iterator[Entity]:
        for label, recogniser in self._recognisers.items():
            for piece in _PIECE.finditer(text):
                start = max(0, piece.start() - _OVERLAP)
                for each in recogniser.analyze(text[start : piece.end()], recogniser.supported_entities, None):
                    yield Entity(label, ((start + each.start, start + each.end),))
