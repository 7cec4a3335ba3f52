"""The sizes that input may have, far above real use. Below them cost is linear. docs/formats.md lists them."""

from collections.abc import Iterable, Sized
from dataclasses import dataclass
from itertools import accumulate

from .model.entities import Document, Entity
from .model.errors import BartNerError

MAX_LABELS = 100_000  # in a corpus
MAX_FRAGMENTS = 1_000  # of one entity
MAX_WORD_CHARACTERS = 100_000  # of a word that came split; in raw text the model cuts long words itself
MAX_NESTING = 1_000  # entities that reach over one character, in scores and audits
MAX_DRAWN_NESTING = 100  # the same in the viewer, where each takes a row


@dataclass(frozen=True)
class ServerLimits:
    max_body_bytes: int = 1_000_000
    max_upload_bytes: int = 50_000_000
    max_texts: int = 1_024
    max_queue: int = 256


def check_labels(labels: Sized) -> None:
    if len(labels) > MAX_LABELS:
        raise BartNerError(f"there are more than {MAX_LABELS:,} different labels, which is the limit")


def check_document(document: Document) -> None:
    """The error gives the cause alone, as the caller knows the place."""
    if (fragments := max((len(entity.spans) for entity in document.entities), default=0)) > MAX_FRAGMENTS:
        raise BartNerError(f"an entity has {fragments:,} fragments; the limit is {MAX_FRAGMENTS:,}")
    if (characters := max((end - start for start, end in document.words or ()), default=0)) > MAX_WORD_CHARACTERS:
        raise BartNerError(f"a word has {characters:,} characters; the limit is {MAX_WORD_CHARACTERS:,}")


def check_nesting(id: str, entities: Iterable[Entity], limit: int = MAX_NESTING) -> None:
    """The gaps of a discontinuous entity count as a part of it."""
    edges = sorted(edge for entity in entities for edge in ((entity.start, 1), (entity.end, -1)))
    for (offset, _), depth in zip(edges, accumulate(step for _, step in edges), strict=True):
        if depth > limit:
            raise BartNerError(
                f"document {id!r}: more than {limit:,} entities reach over character {offset}, which is the limit; "
                "--labels leaves some out"
            )
