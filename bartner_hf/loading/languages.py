"""Two starters as one pipeline: one for English, and one that is loaded when another language first turns up."""

from collections.abc import Sequence
from threading import Lock
from typing import Any

from ..model.calls import PipelineCalls
from ..model.entities import Document
from ..model.errors import BartNerError
from ..model.labels import describe_labels
from ..model.options import Options
from ..model.results import results_of
from ..model.tagging import call_of
from .english import are_foreign_labels, is_foreign_text
from .pipelines import load_pipeline


class ByLanguage(PipelineCalls):
    """Each document goes to one of the two, whatever its batch. The threshold and all else are the English one's."""

    def __init__(self, english: Any, names: tuple[str, str], loading: dict[str, Any]) -> None:
        self._english, self._names, self._loading = english, names, loading
        self._other, self._lock = None, Lock()
        self._preprocess_params, self._forward_params = english._preprocess_params, english._forward_params

    def engine(self, options: Options | None = None) -> Any:
        return self._english.engine(options)

    def tag(self, documents: Sequence[Document], options: Options | None = None) -> list[Document]:
        options = options or self.options
        has_foreign_labels = self._has_foreign_labels(options)
        foreign = [has_foreign_labels or is_foreign_text(each.text) for each in documents]
        english, others = ([d for d, f in zip(documents, foreign, strict=True) if f == kind] for kind in (False, True))
        tagged = [iter(self._english.tag(english, options))]  # even of none, which refuses bad options at once
        if others:
            options = options.but(threshold=self.threshold) if options.threshold is None else options
            tagged.append(iter(self._for_others(others[0], has_foreign_labels).tag(others, options)))
        return [next(tagged[kind]) for kind in foreign]

    def _has_foreign_labels(self, options: Options) -> bool:
        if options.labels is None or not self.config.is_open:
            return False
        descriptions = describe_labels(options.labels, self.config.label_descriptions)
        return are_foreign_labels(tuple(descriptions.values()), self.engine().processor.tokenizer)

    def _for_others(self, first: Document, has_foreign_labels: bool) -> Any:
        with self._lock:
            try:
                self._other = self._other or load_pipeline(self._names[1], **self._loading)
            except BartNerError as error:
                what = "the labels are" if has_foreign_labels else f"document {first.id} is"
                advice = f"To read everything as English, name the model {self._names[0]}"
                raise BartNerError(f"{what} not in English, and {error}\n{advice}") from error
            return self._other

    def _forward(self, input_tensors: Any, **options: Any) -> Any:
        return list(map(results_of, self.tag(*call_of(input_tensors, **options))))

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(self._english, name)

    def __reduce__(self) -> tuple[Any, ...]:
        return ByLanguage, (self._english, self._names, self._loading | {"token": None})
