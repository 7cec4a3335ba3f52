"""`nlp.add_pipe("bartner")`. spaCy imports this file for every pipeline that it makes, so importing changes nothing."""

import os
import re
import shutil
import sys
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.util import filter_spans, minibatch

from ..loading.pipelines import load_pipeline
from ..model.entities import Document, Entity
from ..model.errors import BartNerError
from ..model.settings import ONNX_SETTINGS
from ..starters import DEFAULT_STARTER, OPEN_STARTER, is_starter

_DEFAULTS: dict[str, Any] = {"model": None, "labels": None, "threshold": None, "spans_key": "bartner", "options": {}}
_COPIES = ("model", "model.safetensors")


def _key(span: Span) -> tuple[str, str, int, int]:
    """As spaCy stores an extension, so that `Doc.from_docs` moves it. Entities that share it are told apart by id."""
    return "._.", "bartner", span.start_char, span.end_char


def _extension(name: str, span: Span) -> Any:
    stored = span.doc.user_data
    own = stored.get(_key(span), stored.get("bartner", {})).get(span.id_, {})  # the latter in a Doc of version 0.1.0
    if name != "fragments":
        return own.get(name)
    moved = span.start_char - own.get("start", span.start_char)
    return [_widened(span.doc, a + moved, b + moved, span.label_) for a, b in own.get(name, ())] or [span]


def _widened(doc: Doc, start: int, end: int, label: str, id: str = "") -> Any:
    return doc.char_span(start, end, label=label, alignment_mode="expand", span_id=id)


class EntityFinder:
    """Puts every entity in `doc.spans`, and the unbroken ones that fit side by side in `doc.ents`."""

    def __init__(self, model: str, spans_key: str, options: dict[str, Any]) -> None:
        self.model, self.spans_key, self.options = model, spans_key, options
        self._process = os.getpid()
        self._loaded: dict[int, Any] = {}
        for name in ("fragments", "score"):  # an extension of the user's own stays, and ours has a second name
            for free in (each for each in (name, f"bartner_{name}") if not Span.has_extension(each)):
                Span.set_extension(free, getter=partial(_extension, name))

    def __reduce__(self) -> tuple[Any, ...]:
        return EntityFinder, (self.model, self.spans_key, self.options)

    @property
    def ner(self) -> Any:
        """Loaded on first use, and again after a fork: a runtime would wait for ever for the threads that it lost."""
        if (process := os.getpid()) not in self._loaded:
            if process != self._process and "torch" in sys.modules:
                sys.modules["torch"].set_num_threads(1)
            self._loaded[process] = load_pipeline(self.model, **self.options)
        return self._loaded[process]

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], batch_size: int = 256) -> Iterator[Doc]:
        for batch in minibatch(docs, batch_size):
            tagged = self.ner.tag([Document(str(number), doc.text) for number, doc in enumerate(batch)])
            yield from map(self._annotate, batch, (document.entities for document in tagged))

    def _annotate(self, doc: Doc, entities: Sequence[Entity]) -> Doc:
        spans = [_widened(doc, e.start, e.end, e.label, f"{self.spans_key}-{n}") for n, e in enumerate(entities)]
        for span, entity in zip(spans, entities, strict=True):
            own = {"start": span.start_char, "fragments": entity.spans, "score": entity.score}
            doc.user_data[_key(span)] = doc.user_data.get(_key(span), {}) | {span.id_: own}
        doc.spans[self.spans_key] = spans
        # Of two with the same length, filter_spans keeps the first. What an earlier component found stays.
        ranked = sorted(zip(entities, spans, strict=True), key=lambda pair: -(pair[0].score or 0))
        free = [span for each, span in ranked if not (each.is_discontinuous or any(token.ent_type for token in span))]
        doc.set_ents(filter_spans(free), default="unmodified")
        return doc

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        """A model on disk is copied in, so that the pipeline can move. Only an earlier copy is ever deleted."""
        if (config := Path(path).with_name("config.cfg")).is_file():
            _escape(config, Path(path).name, self.options["labels"] or ())
        source, folder = Path(self.model).resolve(), Path(path).resolve()
        copies = [folder / name for name in _COPIES]
        if source in (folder, *map(Path.resolve, copies)):
            return
        if _is_model(folder) or source.is_relative_to(copies[0]):
            raise BartNerError(f"{path} holds a model that saving would replace: save the pipeline somewhere else")
        folder.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=folder) as aside:
            if source.is_file():
                shutil.copy(source, Path(aside, _COPIES[1]))
            elif source.is_dir() and not is_starter(self.model):
                inner = [*folder.relative_to(source).parts[:1]] if folder.is_relative_to(source) else []
                shutil.copytree(source, Path(aside, _COPIES[0]), ignore=shutil.ignore_patterns("checkpoint-*", *inner))
            for copy in copies:
                for old, new in ((copy, Path(aside, f"old-{copy.name}")), (Path(aside, copy.name), copy)):
                    if old.exists():
                        old.rename(new)

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> "EntityFinder":
        folder = Path(path).resolve()
        saved = [folder] if _is_model(folder) else [folder / name for name in _COPIES]
        self.model = str(next(filter(Path.exists, saved), self.model))
        self._loaded.pop(os.getpid(), None)
        return self


def _is_model(folder: Path) -> bool:
    return any((folder / name).is_file() for name in ("config.json", ONNX_SETTINGS))


def _escape(config: Path, name: str, keys: Iterable[str]) -> None:
    """spaCy has just written this file, and would read the key `ICD:code` back as `ICD`, and `$` as `$$`."""
    section = rf"(?s)\[components\.{re.escape(name)}[].].*?(?=\n\n|\Z)"
    text = re.sub(section, lambda own: own[0].replace("$$", "\\u0024"), config.read_text("utf-8"))
    for key in keys:
        escaped = re.sub(r"^[#;\[\s]|[:=]|\s$", lambda sign: f"\\u{ord(sign[0]):04x}", key)
        text = text.replace(f"\n{key} = ", f"\n{escaped} = ")
    config.write_text(text, "utf-8")


def _unescaped(names: Any) -> Any:
    restore = partial(re.sub, r"\\u([0-9a-f]{4})", lambda code: chr(int(code[1], 16)))
    return {restore(key): value for key, value in names.items()} if isinstance(names, dict) else names


@Language.factory("bartner", default_config=_DEFAULTS, assigns=["doc.ents", "doc.spans"])
def make_component(
    nlp: Language, name: str, model: str | None, labels: Any, threshold: Any, spans_key: str, options: dict[str, Any]
) -> EntityFinder:
    """`options` go to `load_pipeline`, such as `device` and `quantize`. It checks `labels` and `threshold` too."""
    given = {key: _unescaped(value) for key, value in ({"labels": labels, "threshold": threshold} | options).items()}
    return EntityFinder(model or (OPEN_STARTER if given["labels"] else DEFAULT_STARTER), spans_key, given)
