"""`pipeline("ner")` for pointer models.

A checkpoint's own copy of this file may run against a newer installed model, so all it asks of one is `model.tag`.
"""

import os
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from transformers import Pipeline, PreTrainedModel

from .errors import BartNerError

_OPTIONS = ("batch_size", "threshold", "num_beams", "length_penalty", "max_new_tokens", "constrained", "use_cache")
# Entities always come whole, which is what callers of the built-in "ner" ask for with the first of these.
_IGNORED = ("aggregation_strategy", "local_files_only")
# Texts are read ahead, so that their windows can be batched by length, until either limit is reached.
_READ_AHEAD_TEXTS = 1024
_READ_AHEAD_CHARACTERS = 200_000

Entities = list[dict[str, Any]]


class PointerNerPipeline(Pipeline):
    """Finds flat, nested and discontinuous entities in texts of any length."""

    model: Any  # an older or newer class than that of this folder
    processor: Any

    _load_processor: Any = True
    _load_tokenizer: Any = False
    _load_image_processor: Any = False
    _load_video_processor: Any = False
    _load_feature_extractor: Any = False

    def __init__(self, model: PreTrainedModel, processor: Any = None, **kwargs: Any) -> None:
        if processor is None:
            raise BartNerError("the pipeline needs the model's processor: pass processor=")
        super().__init__(model.eval(), processor=processor, **kwargs)
        if self._batch_size is not None:
            self._forward_params["batch_size"] = self._batch_size

    def _sanitize_parameters(self, **given: Any) -> tuple[dict[str, Any], dict[str, Any], dict[str, Any]]:
        if unknown := given.keys() - {"is_split_into_words", *_OPTIONS, *_IGNORED}:
            raise TypeError(f"unknown option {min(unknown)!r}: choose from is_split_into_words, {', '.join(_OPTIONS)}")
        given = {name: value for name, value in given.items() if value is not None}
        preprocess = {name: given[name] for name in given.keys() & {"is_split_into_words"}}
        return preprocess, {name: given[name] for name in given.keys() & set(_OPTIONS)}, {}

    def __call__(self, inputs: Any, **options: Any) -> Any:  # type: ignore[override]
        """Tag a text, or a list, dataset column or generator of texts. A generator gives a generator.

        Each entity is a dict of `entity_group`, `score`, `word`, `start`, `end` and `spans`. With
        `is_split_into_words=True` a text is a list of words, and offsets count words. The other options are
        `threshold`, `batch_size` (in windows) and those of `BartForPointerNER.generate`.
        """
        preprocess, forward, _ = self._sanitize_parameters(**options)
        preprocess, forward = self._preprocess_params | preprocess, self._forward_params | forward
        if isinstance(inputs, str):
            return next(self._stream([inputs], preprocess, forward))
        if isinstance(inputs, Mapping | bytes) or not (isinstance(inputs, Iterable) or hasattr(inputs, "__getitem__")):
            raise TypeError(f"expected a text or several texts, not {type(inputs).__name__}")
        if not hasattr(inputs, "__len__"):
            return self._stream(inputs, preprocess, forward)
        texts = list(inputs)
        if preprocess.get("is_split_into_words") and texts and isinstance(texts[0], str):
            return next(self._stream([texts], preprocess, forward))
        return list(self._stream(texts, preprocess, forward))

    def _stream(self, texts: Iterable[Any], preprocess: dict[str, Any], forward: dict[str, Any]) -> Iterator[Entities]:
        waiting: list[str | list[str]] = []
        first_position = characters = 0
        for position, text in enumerate(texts):
            waiting.append(checked := self.preprocess(text, position=position, **preprocess))
            characters += len(checked) if isinstance(checked, str) else sum(map(len, checked))
            if len(waiting) >= _READ_AHEAD_TEXTS or characters >= _READ_AHEAD_CHARACTERS:
                yield from self._forward(waiting, first_position=first_position, **forward)
                waiting, first_position, characters = [], position + 1, 0
        if waiting:
            yield from self._forward(waiting, first_position=first_position, **forward)

    def preprocess(self, input_: Any, **options: Any) -> Any:
        text, position = input_, options.get("position", 0)
        if not options.get("is_split_into_words"):
            if isinstance(text, str):
                return text
            hint = ": for split words, pass is_split_into_words=True" if isinstance(text, list | tuple) else ""
            raise BartNerError(f"the text at position {position} is {type(text).__name__}, not a string{hint}")
        words = list(text) if isinstance(text, Iterable) and not isinstance(text, str | Mapping) else None
        if words is None or not all(isinstance(word, str) for word in words):
            raise BartNerError(f"the text at position {position} is not a list of words")
        return words

    def _forward(self, input_tensors: Any, **options: Any) -> Any:
        with self.device_placement():
            return self.model.tag(self.processor, input_tensors, **options)

    def postprocess(self, model_outputs: Any, **_: Any) -> Any:
        return model_outputs

    def save_pretrained(self, save_directory: str | os.PathLike, **kwargs: Any) -> None:
        """Save the model and the processor, which the inherited method would leave out."""
        self.model.save_pretrained(save_directory, **kwargs)
        self.processor.save_pretrained(save_directory)
