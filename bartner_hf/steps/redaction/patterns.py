"""Personal data with a fixed form, found by Presidio's checked patterns."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from presidio_analyzer import predefined_recognizers as known

from ...model.entities import Entity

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
PERSONAL_DATA = {"PERSON": "person", "LOCATION": "location", "ADDRESS": "street address"}
PERSONAL_DATA |= {name: name.lower().replace("_", " ") for name in _RECOGNISERS if name != "URL"}
PERSONAL_DATA |= {"CREDIT_CARD": "credit card number"}
_NAMES = {
    "PERSON": "per|(first|last|full|given|family|sur|customer|patient)? ?name",
    "LOCATION": "loc|city|town",
    "ADDRESS": "street( address)?|post ?code|zip( code)?",
    "EMAIL_ADDRESS": "e-?mail( address)?",
    "PHONE_NUMBER": "((tele)?phone|mobile|fax)( number)?",
    "CREDIT_CARD": "(credit )?card number",
    "IBAN_CODE": "iban",
    "US_SSN": "ssn|social security( number)?",
    "IP_ADDRESS": "ip",
}


def kind_of(label: str) -> str:
    """`ssn`, `US_SSN` and `Social Security number` are one kind."""
    words = " ".join(label.replace("_", " ").lower().split())
    return next((kind for kind, names in _NAMES.items() if re.fullmatch(names, words)), words.upper().replace(" ", "_"))


def kind_of_header(header: str) -> str:
    return kind if (kind := kind_of(header)) in PERSONAL_DATA else ""


def has_pattern(label: str) -> bool:
    return kind_of(label) in _RECOGNISERS


def is_number(label: str) -> bool:
    """People mistype these and write them in local forms, so the patterns miss some that the model finds."""
    return kind_of(label) in ("PHONE_NUMBER", "CREDIT_CARD", "ACCOUNT_NUMBER")


class Patterns:
    """Finds those of `labels` that there is a pattern for."""

    def __init__(self, labels: Iterable[str]) -> None:
        named = {kind_of(label): label for label in labels}
        self._recognisers = {named[name]: make() for name, make in _RECOGNISERS.items() if name in named}

    def find(self, text: str) -> Iterator[Entity]:
        for label, recogniser in self._recognisers.items():
            for piece in _PIECE.finditer(text):
                start = max(0, piece.start() - _OVERLAP)
                for each in recogniser.analyze(text[start : piece.end()], recogniser.supported_entities, None):
                    yield Entity(label, ((start + each.start, start + each.end),))
