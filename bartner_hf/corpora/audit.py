"""What a corpus holds, and how much of it a model could express."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from typing import Any

from ..limits import check_nesting
from ..model.entities import SHAPES, Document, WordIndex, entity_rows, shapes_of
from ..model.linearization import pointers_of
from ..model.processing_bartner import BartNerProcessor
from ..model.questions import out_of_reach
from ..model.segmentation import split_sentences
from ..model.settings import REPRESENTATIONS

_KINDS = ("labels", "attributes", "relations")


def audit(splits: Mapping[str, Sequence[Document]], processor: BartNerProcessor) -> dict[str, Any]:
    """The figures of the whole corpus and of each split, ready for JSON. docs/training.md explains them."""
    counts: dict[str, Counter[str]] = {name: Counter() for name in splits}
    labels = {name: Counter(_names(splits[name])) for name in splits}
    lost = [{"split": name} | row for name in splits for row in _count(splits[name], processor, counts[name])]
    return _figures(sum(counts.values(), Counter()), sum(labels.values(), Counter())) | {
        "splits": {name: _figures(counts[name], labels[name]) for name in splits},
        "overlap": [_overlap(splits, first, second) for first, second in combinations(splits, 2)],
        "inexpressible_entities": lost,
    }


def _names(split: Sequence[Document]) -> Iterator[tuple[str, str]]:
    """Each use of a label, an attribute or a relation. An attribute that is false is not used."""
    for entity in (entity for document in split for entity in document.entities):
        yield "labels", entity.label
        for name, value in (entity.attributes or {}).items():
            if value:
                yield "attributes", name if value is True else f"{name}={value}"
        yield from (("relations", each.label) for each in entity.relations or ())


def _overlap(splits: Mapping[str, Sequence[Document]], first: str, second: str) -> dict[str, Any]:
    texts = {document.text for document in splits[first]}
    shared = [document for document in splits[second] if document.text in texts and document.text.strip()]
    entities = sum(len(document.entities) for document in shared)
    return {"split": second, "also_in": first, "documents": len(shared), "entities": entities}


def _count(split: Sequence[Document], processor: BartNerProcessor, counts: Counter[str]) -> Iterator[dict[str, Any]]:
    """Add the documents to `counts`, and give the entities that cannot be expressed."""
    for document in split:
        check_nesting(document.id, document.entities)
    for document, cut in zip(split, processor.cut(split), strict=True):
        sentences = len(cut.words[:1])
        if document.words is None:
            by_line = processor.newline_ends_sentence
            sentences = len(split_sentences(document.text, cut.words, newline_ends_sentence=by_line))
        counts.update(documents=1, sentences=sentences, words=len(cut.words), entities=len(document.entities))
        counts.update(shapes_of(document.entities).values())
        if any(each.relations for each in document.entities):
            counts["relations_out_of_reach"] += out_of_reach(cut, document.entities, processor.window_overlap)
        reasons, index = processor.targets(document, cut).inexpressible, WordIndex(cut.words)
        counts["inexpressible"] += len(reasons)
        # How many pointers a word takes depends on its number of subwords only, not on which window it is in.
        subwords = {w.first_word + at: span for w in cut.windows for at, span in enumerate(w.subwords)}
        in_order = [subwords[word] for word in range(len(cut.words))]
        for entity in document.entities:
            if entity in reasons:
                text = entity.text_in(document.text)
                yield {
                    "id": document.id,
                    **entity_rows([entity.bare()], "")[0],
                    "text": text,
                    "reason": reasons[entity],
                }
            else:
                words = index.words_of(entity.spans) or ()
                counts.update({each: len(pointers_of(words, in_order, each)) + 1 for each in REPRESENTATIONS})


def _figures(counts: Counter[str], names: Counter[tuple[str, str]]) -> dict[str, Any]:
    expressible = counts["entities"] - counts["inexpressible"]
    return {
        **{name: counts[name] for name in ("documents", "sentences", "words", "entities", *SHAPES)},
        **{kind: {name: n for (of, name), n in names.most_common() if of == kind} for kind in _KINDS},
        "relations_out_of_reach": counts["relations_out_of_reach"],
        "mean_length": {each: counts[each] / expressible if expressible else None for each in REPRESENTATIONS},
        "inexpressible": counts["inexpressible"],
        "best_possible_recall": expressible / counts["entities"] if counts["entities"] else None,
    }
