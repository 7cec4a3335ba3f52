"""What a call to a pipeline may be given, and how it is answered, whatever runs the model."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any

from .columns import check_column
from .entities import Document
from .errors import BartNerError
from .options import NO_OPTIONS, Options
from .tagging import tag_documents, threshold_of

# Entities always come whole, which is what the first three ask the built-in "ner" for. The rest change no result.
_IGNORED = (
    "aggregation_strategy",
    "grouped_entities",
    "ignore_subwords",
    "num_workers",
    "framework",
    "local_files_only",
)
# Texts are read ahead, so that their windows can be batched by length, until either limit is reached.
_READ_AHEAD_TEXTS = 1024
_READ_AHEAD_CHARACTERS = 200_000

Entities = list[dict[str, Any]]


class PipelineCalls:
    model: Any  # perhaps an older or newer class than that of this folder
    processor: Any
    device_placement: Callable[[], Any]
    _preprocess_params: dict[str, Any]
    _forward_params: dict[str, Any]

    @property
    def options(self) -> Options:
        """Those of a call that gives none."""
        return NO_OPTIONS.but(**self._forward_params)

    @property
    def config(self) -> Any:
        return self.engine().model.config

    @property
    def threshold(self) -> float:
        return threshold_of(self.engine().model, self.options.threshold)

    def engine(self, options: Options | None = None) -> "PipelineCalls":
        """The pipeline whose model and processor answer a call with these options."""
        return self

    def tag(self, documents: Sequence[Document], options: Options | None = None) -> list[Document]:
        """The documents with the model's entities. This is the call that jobs, servers and other libraries make."""
        with self.device_placement():
            return tag_documents(self.model, self.processor, documents, options or self.options)

    def _sanitize_parameters(self, **given: Any) -> tuple[dict[str, Any], dict[str, Any], dict[str, Any]]:
        is_split = given.pop("is_split_into_words", None)
        given = {name: value for name, value in given.items() if name not in _IGNORED}
        NO_OPTIONS.but(**given)
        forward = {name: value for name, value in given.items() if value is not None}
        return {} if is_split is None else {"is_split_into_words": is_split}, forward, {}

    def __call__(self, inputs: Any, *, entities: Any = None, **options: Any) -> Any:
        """Tag a text, or a list, dataset column or generator of texts. A generator gives a generator.

        Each entity is a dict of `entity_group`, `score`, `word`, `start`, `end` and `spans`. With
        `is_split_into_words=True` a text is a list of words, and offsets count words. `entities` are taken
        instead of being found: a list for each text. The other options are the fields of `Options`.
        """
        preprocess, forward, _ = self._sanitize_parameters(**options)
        preprocess, forward = self._preprocess_params | preprocess, self._forward_params | forward
        if forward.get("given") and entities is None:
            raise BartNerError("a text has no entities of its own: pass them as entities=")
        own = None if entities is None else [entities]
        if isinstance(inputs, str):
            return next(self._stream([inputs], own, preprocess, forward))
        check_column(inputs)
        if isinstance(inputs, Mapping | bytes) or not (isinstance(inputs, Iterable) or hasattr(inputs, "__getitem__")):
            raise TypeError(f"expected a text or several texts, not {type(inputs).__name__}")
        if not hasattr(inputs, "__len__"):
            return self._stream(inputs, entities, preprocess, forward)
        texts = list(inputs)
        if preprocess.get("is_split_into_words") and texts and isinstance(texts[0], str):
            return next(self._stream([texts], own, preprocess, forward))
        return list(self._stream(texts, entities, preprocess, forward))

    def _stream(
        self, texts: Iterable[Any], entities: Iterable[Any] | None, preprocess: dict[str, Any], forward: dict[str, Any]
    ) -> Iterator[Entities]:
        waiting: list[str | list[str]] = []
        first_position = characters = 0
        remaining = iter(() if entities is None else entities)

        def answers(is_last: bool) -> Any:
            given = list(islice(remaining, len(waiting) + is_last))
            if entities is not None and len(given) != len(waiting):
                raise BartNerError("entities must have one list for each text")
            options = forward if entities is None else forward | {"entities": given}
            return self._forward(waiting, first_position=first_position, **options) if waiting else []

        for position, text in enumerate(texts):
            waiting.append(checked := self.preprocess(text, position=position, **preprocess))
            characters += len(checked) if isinstance(checked, str) else sum(map(len, checked))
            if len(waiting) >= _READ_AHEAD_TEXTS or characters >= _READ_AHEAD_CHARACTERS:
                yield from answers(False)
                waiting, first_position, characters = [], position + 1, 0
        yield from answers(True)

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
