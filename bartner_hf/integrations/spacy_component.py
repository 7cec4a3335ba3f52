"""`nlp.add_pipe("bartner")`. spaCy imports this file for every pipeline that it makes, so importing changes nothing."""

import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.util import filter_spans, minibatch

from ..loading.pipelines import load_pipeline
from ..model.entities import Document, Entity, sort_entities
from ..model.errors import BartNerError
from ..starters import DEFAULT_MODEL, OPEN_MODEL
from .spacy_saving import escape_config, save_files, saved_files, unescaped
from .spacy_spans import add_extensions, entity_of, store, widened

_NAMES = ("labels", "attributes", "relations")
_DEFAULTS: dict[str, Any] = dict.fromkeys(("model", *_NAMES, "threshold", "vocabulary", "link_labels"))
_DEFAULTS |= {"given": False, "spans_key": "bartner", "options": {}}


class EntityFinder:
    """Puts every entity in `doc.spans`, and the unbroken ones that fit side by side in `doc.ents`."""

    def __init__(
        self,
        model: str,
        spans_key: str,
        options: dict[str, Any],
        given: bool | str = False,
        vocabulary: str | None = None,
        link_labels: list[str] | None = None,
    ) -> None:
        self.model, self.spans_key, self.options = model, spans_key, options
        self.given, self.vocabulary, self.link_labels = given, vocabulary, link_labels
        self._process = os.getpid()
        self._loaded: dict[int, tuple[Any, Any]] = {}
        add_extensions()

    def __reduce__(self) -> tuple[Any, ...]:
        return EntityFinder, (self.model, self.spans_key, self.options, self.given, self.vocabulary, self.link_labels)

    def _steps(self) -> tuple[Any, Any]:
        """Loaded on first use, and again after a fork: a runtime would wait for ever for the threads that it lost."""
        if (process := os.getpid()) not in self._loaded:
            if process != self._process and "torch" in sys.modules:
                sys.modules["torch"].set_num_threads(1)
            ner = load_pipeline(self.model, **self.options)
            self._loaded[process] = ner, self._linking(ner) if self.vocabulary else list
        return self._loaded[process]

    def _linking(self, ner: Any) -> Any:
        from ..steps.links.vocabulary import Vocabulary

        vocabulary = Vocabulary(str(self.vocabulary), self.link_labels)
        if not self.given:
            vocabulary.check_labels(ner.options.labels or ner.config.labels)
        return vocabulary

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], batch_size: int = 256) -> Iterator[Doc]:
        ner, link = self._steps()
        for batch in minibatch(docs, batch_size):
            texts = [doc.text for doc in batch]
            given = [
                [(entity_of(span, text), span) for span in self._given(doc)]
                for doc, text in zip(batch, texts, strict=True)
            ]
            documents = [Document(str(n), texts[n], sort_entities(dict(own))) for n, own in enumerate(given)]
            tagged = link(ner.tag(documents, ner.options.but(given=bool(self.given))))
            yield from map(self._annotate, batch, (document.entities for document in tagged), given)

    def _given(self, doc: Doc) -> list[Span]:
        if isinstance(self.given, str) and self.given not in doc.spans:
            raise BartNerError(f"doc.spans has no group {self.given!r} to take the entities from")
        spans: Any = doc.spans[self.given] if isinstance(self.given, str) else doc.ents if self.given else ()
        return [span for span in spans if span.text.strip()]

    def _annotate(self, doc: Doc, entities: Sequence[Entity], given: Sequence[tuple[Entity, Span]]) -> Doc:
        if self.given:
            answered = dict(zip(entities, entities, strict=True))
            pairs = [(answered[entity], span) for entity, span in given if entity in answered]
        else:
            pairs = [
                (e, widened(doc, e.start, e.end, e.label, f"{self.spans_key}-{n}")) for n, e in enumerate(entities)
            ]
        for entity, span in pairs:
            span.kb_id_ = (entity.link and entity.link.id) or span.kb_id_
        store(pairs)
        doc.spans[self.spans_key] = [span for _, span in pairs]
        if self.given is True:
            doc.set_ents([span for _, span in pairs], default="unmodified")
        elif not self.given:
            # Of two with the same length, filter_spans keeps the first. What an earlier component found stays.
            ranked = (
                span for e, span in sorted(pairs, key=lambda pair: -(pair[0].score or 0)) if not e.is_discontinuous
            )
            free = [span for span in ranked if not any(token.ent_type for token in span)]
            doc.set_ents(filter_spans(free), default="unmodified")
        return doc

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        if (config := Path(path).with_name("config.cfg")).is_file():
            escape_config(config, Path(path).name, [key for names in _NAMES for key in self.options[names] or ()])
        save_files(Path(path), self.model, self.vocabulary)

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> "EntityFinder":
        self.model, self.vocabulary = saved_files(Path(path), self.model, self.vocabulary)
        self._loaded.pop(os.getpid(), None)
        return self


@Language.factory("bartner", default_config=_DEFAULTS, assigns=["doc.ents", "doc.spans"])
def make_component(
    nlp: Language,
    name: str,
    model: str | None,
    labels: Any,
    attributes: Any,
    relations: Any,
    threshold: float | None,
    given: bool | str,
    vocabulary: str | None,
    link_labels: list[str] | None,
    spans_key: str,
    options: dict[str, Any],
) -> EntityFinder:
    """`options` go to `load_pipeline`, such as `device` and `quantize`. It checks the three lists of names too."""
    options = {"labels": labels, "attributes": attributes, "relations": relations, "threshold": threshold} | options
    options = {key: unescaped(value) for key, value in options.items()}
    model = model or (OPEN_MODEL if any(options[names] for names in _NAMES) else DEFAULT_MODEL)
    return EntityFinder(model, spans_key, options, given, vocabulary, link_labels)
