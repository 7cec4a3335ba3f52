"""Pairs gold documents with predicted ones, and refuses pairs whose offsets could not be compared."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from os.path import commonprefix

from ..files.folders import listed
from ..model.entities import Document, sort_entities
from ..model.errors import BartNerError

DocumentPair = tuple[Document, Document]


def align_documents(gold: Iterable[Document], predicted: Iterable[Document]) -> list[DocumentPair]:
    """Each gold document, in order, with the predicted one that has its id, or its position if one side has no ids."""
    gold, predicted = list(gold), list(predicted)
    if all(any(document.id for document in side) for side in (gold, predicted)):
        pairs = _pair_by_id(gold, predicted)
    else:
        pairs = pair_in_order(gold, predicted)
    differing = [position for position, (left, right) in enumerate(pairs) if left.text != right.text]
    if differing:
        left, right = pairs[differing[0]]
        name = repr(left.id) if left.id else f"at position {differing[0]}"
        raise BartNerError(
            f"gold and predicted texts differ in {len(differing)} of {len(pairs)} documents, so their offsets cannot "
            f"be compared; the first is {name}, from character {len(commonprefix([left.text, right.text]))}"
        )
    return pairs


def pair_in_order(gold: Sequence[Document], predicted: Sequence[Document]) -> list[DocumentPair]:
    if len(gold) != len(predicted):
        raise BartNerError(f"there are {len(gold)} gold documents but {len(predicted)} predicted ones")
    return list(zip(gold, predicted, strict=True))


def keep_labels(document: Document, labels: Collection[str] | None) -> Document:
    """The document with its entities of these labels (None keeps all), in order and without repeats."""
    if isinstance(labels, str):
        raise BartNerError("labels must be a list of names, not one string")
    kept = (entity for entity in document.entities if labels is None or entity.label in labels)
    return replace(document, entities=sort_entities(kept))


def _pair_by_id(gold: Sequence[Document], predicted: Sequence[Document]) -> list[DocumentPair]:
    wanted, found = _by_id(gold, "gold"), _by_id(predicted, "predicted")
    unmatched = {
        "gold without a prediction": [repr(key) for key in wanted if key not in found],
        "predicted but not in the gold": [repr(key) for key in found if key not in wanted],
    }
    problems = [f"{problem}: {listed(ids, 3)}" for problem, ids in unmatched.items() if ids]
    if problems:
        raise BartNerError(f"documents are matched by id, and the ids differ; {'; '.join(problems)}")
    return [(document, found[key]) for key, document in wanted.items()]


def _by_id(documents: Iterable[Document], side: str) -> dict[str, Document]:
    by_id: dict[str, Document] = {}
    for document in documents:
        if document.id in by_id:
            raise BartNerError(f"documents are matched by id, but two {side} documents have the id {document.id!r}")
        by_id[document.id] = document
    return by_id
