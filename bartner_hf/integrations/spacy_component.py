"""`nlp.add_pipe("bartner")`. spaCy imports this file for every pipeline that it makes, so it loads no model itself."""

import shutil
from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.util import filter_spans, minibatch

from ..loading.pipelines import load_pipeline
from ..starters import DEFAULT_STARTER, OPEN_STARTER, is_starter

_DEFAULTS: dict[str, Any] = {"model": None, "labels": None, "threshold": None, "spans_key": "bartner", "options": {}}


def _fragments(span: Span) -> list[Span]:
    bounds = _details(span).get("fragments", [(span.start_char, span.end_char)])
    return [_widened(span.doc, start, end, span.label_) for start, end in bounds]


def _details(span: Span) -> dict[str, Any]:
    """spaCy stores a span's extensions by its offsets, which two entities can share. So ours are stored by its id."""
    return span.doc.user_data.get("bartner", {}).get(span.id_, {})


def _widened(doc: Doc, start: int, end: int, label: str, id: str = "") -> Span:
    span: Any = doc.char_span(start, end, label=label, alignment_mode="expand", span_id=id)
    return span


Span.set_extension("fragments", getter=_fragments, force=True)
Span.set_extension("score", getter=lambda span: _details(span).get("score"), force=True)


class EntityFinder:
    """Puts every entity in `doc.spans`, and the unbroken ones that fit side by side in `doc.ents`."""

    def __init__(self, model: str, spans_key: str, options: dict[str, Any]) -> None:
        self.model, self.spans_key, self.options = model, spans_key, options

    @cached_property
    def ner(self) -> Any:
        """Loaded on first use, which is after `from_disk` has said where the model now is."""
        return load_pipeline(self.model, **self.options)

    def __call__(self, doc: Doc) -> Doc:
        return self._annotate(doc, self.ner(doc.text))

    def pipe(self, docs: Iterable[Doc], batch_size: int = 256) -> Iterator[Doc]:
        for batch in minibatch(docs, batch_size):
            yield from map(self._annotate, batch, self.ner([doc.text for doc in batch]))

    def _annotate(self, doc: Doc, entities: list[dict[str, Any]]) -> Doc:
        details, spans, unbroken = doc.user_data.setdefault("bartner", {}), [], []
        for number, entity in enumerate(entities):
            id = f"{self.spans_key}-{number}"
            details[id] = {"fragments": entity["spans"], "score": entity["score"]}
            spans.append(span := _widened(doc, entity["start"], entity["end"], entity["entity_group"], id))
            if len(entity["spans"]) == 1:
                unbroken.append(span)
        doc.spans[self.spans_key] = spans
        # Of two with the same length, filter_spans keeps the first. What an earlier component found stays.
        free = [span for span in unbroken if not any(token.ent_type for token in span)]
        doc.set_ents(filter_spans(sorted(free, key=lambda span: -span._.score)), default="unmodified")
        return doc

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        """A model on disk is copied in, so that the pipeline can move. A starter or a Hub id stays a name."""
        source, folder = Path(self.model), Path(path)
        if source.resolve().parent == folder.resolve():
            return
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        if source.is_file():
            shutil.copy(source, folder / "model.safetensors")
        elif source.is_dir() and not is_starter(self.model):
            shutil.copytree(source, folder / "model", ignore=shutil.ignore_patterns("checkpoint-*"))

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> "EntityFinder":
        for saved in Path(path).glob("model*"):
            self.model = str(saved.resolve())
            self.__dict__.pop("ner", None)
        return self


@Language.factory("bartner", default_config=_DEFAULTS, assigns=["doc.ents", "doc.spans"])
def make_component(
    nlp: Language,
    name: str,
    model: str | None,
    labels: list[str] | dict[str, str | None] | None,
    threshold: float | None,
    spans_key: str,
    options: dict[str, Any],
) -> EntityFinder:
    """`options` go to `load_pipeline`, such as `backend` and `quantize`."""
    model = model or (OPEN_STARTER if labels else DEFAULT_STARTER)
    return EntityFinder(model, spans_key, {"labels": labels, "threshold": threshold} | options)
