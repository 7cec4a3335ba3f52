"""A model with its options, and the steps that follow it."""

import os
from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import Any, Protocol

from ..loading.pipelines import fingerprint_of, load_pipeline
from ..model.asking import asked_of
from ..model.entities import ENTITY_KEYS, Document
from ..model.labels import describe_labels
from ..model.options import NO_OPTIONS, Options


class Step(Protocol):
    """Gives one document for each. `settings` has all that decides them, by the flags' names, as JSON can hold it."""

    @property
    def settings(self) -> dict[str, Any]: ...

    def __call__(self, documents: Sequence[Document], /) -> list[Document]: ...


def asked_names(config: Any, options: Options) -> list[str]:
    """Those of the attributes, and then of the relations, that such a call tells."""
    asked = asked_of(config, options.attributes, options.relations, None)
    return [*asked.attributes, *asked.relations] if asked else []


def asked_shapes(config: Any, options: Options) -> dict[str, Any]:
    """The keys that each entity of such a call has beyond the usual ones, with their shapes for `files.columns`."""
    if not (asked := asked_of(config, options.attributes, options.relations, None)):
        return {}
    attributes = {name: bool if list(values) == [True] else object for name, values in asked.attributes.items()}
    shapes = {"attributes": attributes, "relations": asked.relations and ENTITY_KEYS["relations"]}
    return {key: shape for key, shape in shapes.items() if shape}


class Tagger:
    """The step that finds entities, and then runs `steps` in turn. `loading` goes to `load_pipeline`."""

    def __init__(
        self, model: str | os.PathLike, options: Options = NO_OPTIONS, *, steps: Sequence[Step] = (), **loading: Any
    ) -> None:
        self.ner, self.steps, self._quantize = load_pipeline(model, **loading), steps, loading.get("quantize")
        # Written out, since a job that carries on compares them with those that it began with.
        labels = options.labels and describe_labels(options.labels, self.ner.config.label_descriptions)
        threshold = self.ner.threshold if options.threshold is None else options.threshold
        self.options = replace(options, labels=labels, threshold=threshold)  # type: ignore[arg-type]
        for step in () if options.given else (each for each in steps if hasattr(each, "check_labels")):
            step.check_labels(labels or self.ner.config.labels)
        self([])  # refuses bad options before any output

    def __call__(self, documents: Sequence[Document]) -> list[Document]:
        tagged = self.ner.tag(documents, self.options)
        for step in self.steps:
            tagged = step(tagged)
        return tagged

    @property
    def settings(self) -> dict[str, Any]:
        """The device, the backend and the size of a batch may change freely."""
        usual = asdict(replace(NO_OPTIONS, batch_size=self.options.batch_size))
        given = {
            f"--{name.replace('_', '-')}": value for name, value in asdict(self.options).items() if value != usual[name]
        }
        given |= {name: value for step in self.steps for name, value in step.settings.items()}
        return {
            "the model": fingerprint_of(self.ner),
            "--quantize": None if self._quantize == "auto" else self._quantize,
        } | given
