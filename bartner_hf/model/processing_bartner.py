"""Text and entities to the model's inputs and targets, and its sequences back to entities."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import torch
from transformers import BatchFeature, ProcessorMixin

from .checkpoint import processor_settings
from .columns import check_column
from .entities import Document, Entity, WordIndex
from .errors import BartNerError
from .indexing import padded
from .labels import describe_labels
from .linearization import (
    PADDING,
    Reading,
    WordEntity,
    delinearize,
    in_target_order,
    linearize,
    pointers_of,
)
from .protocol import PointerModel
from .settings import Cutting, PointerOptions, check, values_of
from .subwords import special_tokens
from .text_processor import Text, TextProcessor, as_document
from .windows import CutText, Window, by_text, shift


@dataclass(frozen=True)
class Targets:
    """A document's gold: for each window a sequence, and its entities with their words there; and the entities that
    no window can express, with the reason."""

    sequences: list[list[int]]
    entities: list[dict[Entity, tuple[int, ...]]]
    inexpressible: dict[Entity, str]


class BartNerProcessor(TextProcessor, ProcessorMixin):
    """Cuts text into words, sentences and windows, and writes entities as pointers and back.

    `tokenizer` is the backbone's; `labels` and `representation` are the model's; `max_target_length` is the longest
    sequence that its table of positions allows; `case_step` is the size of its vocabulary if it has `see_case`, and
    else 0. The other arguments are the settings of `Cutting`.
    """

    tokenizer: Any

    def __init__(
        self,
        tokenizer: Any,
        labels: Sequence[str] = (),
        representation: str = PointerOptions.representation,
        newline_ends_sentence: bool = Cutting.newline_ends_sentence,
        window_size: int = Cutting.window_size,
        window_overlap: int | None = Cutting.window_overlap,
        max_target_length: int = 1024,
        fold_capitals: bool = Cutting.fold_capitals,
        fold_case: bool = Cutting.fold_case,
        see_layout: bool = Cutting.see_layout,
        across_sentences: bool = Cutting.across_sentences,
        normalize: bool = Cutting.normalize,
        case_step: int = 0,
        split_particles: bool = Cutting.split_particles,
    ) -> None:
        super().__init__(tokenizer)
        self.labels = list(describe_labels(labels))
        self._numbered: tuple[list[str], dict[str, int]] = ([], {})
        self.asked = None
        self.representation = representation
        self.newline_ends_sentence = newline_ends_sentence
        self.window_size = window_size
        self.window_overlap = window_size // 4 if window_overlap is None else window_overlap
        self.max_target_length = max_target_length
        self.fold_capitals = fold_capitals
        self.fold_case = fold_case
        self.see_layout = see_layout
        self.across_sentences = across_sentences
        self.normalize = normalize
        self.split_particles = split_particles
        self.case_step = case_step
        self._around = special_tokens(tokenizer)
        check(PointerOptions, vars(self))
        check(Cutting, vars(self))
        if self.window_overlap > window_size // 2:
            raise BartNerError(f"window_overlap must be at most half of window_size, not {window_overlap}")

    @classmethod
    def for_model(cls, model: PointerModel, *, tokenizer: Any = None, **settings: Any) -> "BartNerProcessor":
        """A processor with the model's labels, representation and limits.

        It cuts text as the model was saved to, but for `settings`. By default the tokenizer comes from the place and
        the revision that the model came from.
        """
        config = model.config
        was_saved = bool(config.architectures)
        cutting = dict(config.cutting or {}) if was_saved else {}
        if "window_size" in settings:
            cutting.pop("window_overlap", None)
        tokenizer = model.hub_options.load_tokenizer(config) if tokenizer is None else tokenizer
        processor = cls(tokenizer, **processor_settings(config, cutting | settings))
        processor.check_fits(model)
        if not was_saved:  # a new model will be saved to cut text as its latest processor does
            config.cutting = values_of(Cutting, processor)
        return processor

    def __call__(
        self,
        text: Text | Sequence[Text],
        *,
        is_split_into_words: bool = False,
        return_tensors: str | None = None,
        padding: bool | str = True,
        truncation: bool | str = False,
        max_length: int | None = None,
    ) -> BatchFeature:
        """A padded batch with a row for each window. Documents and rows of `load_corpus` also give `labels`.

        `return_tensors` is "pt", the default, or "np". `padding` and `truncation` are taken from habit: a batch is
        always padded to its longest window, and a long text is cut into windows, so none of it is lost. No row is
        longer than `window_size`, and `max_length` may not be less than that.
        """
        if max_length is not None and max_length < self.window_size:
            raise BartNerError(f"texts are cut into windows: for rows of {max_length}, use window_size={max_length}")
        texts, _ = _as_batch(text, is_split_into_words)
        documents = [as_document(each) for each in texts]
        cuts = self.cut(documents)
        windows = [window for cut in cuts for window in cut.windows]
        if not texts or not all(isinstance(each, Document | Mapping) for each in texts):
            return BatchFeature(self.collate(windows), return_tensors)
        targets = [self.targets(document, cut) for document, cut in zip(documents, cuts, strict=True)]
        for position, each in enumerate(targets):
            for entity, reason in each.inexpressible.items():
                raise BartNerError(f"the entity at {entity.start}-{entity.end} of document {position} {reason}")
        sequences = [sequence for each in targets for sequence in each.sequences]
        return BatchFeature(self.collate(windows, sequences), return_tensors)

    def decode(self, output: Any, text: Text | Sequence[Text], *, is_split_into_words: bool = False) -> Any:
        """The entities of `text`, or of each text, from the output of `generate` or from a batch's `labels`."""
        texts, is_single = _as_batch(text, is_split_into_words)
        cuts = self.cut([as_document(each) for each in texts])
        readings = by_text(cuts, self.read([window for cut in cuts for window in cut.windows], output))
        found = [self.entities(cut, own) for cut, own in zip(cuts, readings, strict=True)]
        return found[0] if is_single else found

    batch_decode = decode

    def targets(self, document: Document, cut: CutText) -> Targets:
        """Each window's target has the entities that lie whole in it."""
        index, label_ids = WordIndex(cut.words), self._label_ids()
        shares: list[dict[WordEntity, Entity]] = [{} for _ in cut.windows]
        inexpressible = {}
        for entity in document.entities:
            if entity.label not in label_ids:
                inexpressible[entity] = "has a label that the model lacks"
            elif not (words := index.words_of(entity.spans)):
                inexpressible[entity] = "starts or ends inside a word"
            elif holders := list(cut.holders(whole := WordEntity(words, label_ids[entity.label]))):
                for holder in holders:
                    shares[holder][shift(whole, -cut.windows[holder].first_word)] = entity
            elif cut.leaves_its_passage(whole):
                inexpressible[entity] = "crosses the end of a sentence"
            else:
                inexpressible[entity] = "is longer than the overlap of two windows"
        sequences, entities = [], []
        for window, share in zip(cut.windows, shares, strict=True):
            length, fitting = 1, []
            for local in in_target_order(share):
                length += len(pointers_of(local.words, window.subwords, self.representation)) + 1
                if length <= self.max_target_length:
                    fitting.append(local)
                else:
                    inexpressible[share[local]] = "comes after the longest possible target"
            sequences.append(
                linearize(fitting, window.subwords, representation=self.representation, num_labels=len(self.labels))
            )
            entities.append({share[local]: local.words for local in fitting})
        return Targets(sequences, entities, inexpressible)

    def _label_ids(self) -> dict[str, int]:
        """Built once for each list that `labels` is set to, since there may be as many labels as documents."""
        if self._numbered[0] is not self.labels or len(self._numbered[1]) != len(self.labels):
            self._numbered = self.labels, {label: number for number, label in enumerate(self.labels)}
        return self._numbered[1]

    def collate(self, windows: Sequence[Window], targets: Sequence[list[int]] | None = None) -> dict[str, torch.Tensor]:
        batch = {
            "input_ids": _padded([window.input_ids for window in windows], self.tokenizer.pad_token_id or 0),
            "attention_mask": _padded([[1] * len(window.input_ids) for window in windows], 0),
            "word_ids": _padded([window.word_ids for window in windows], -1),
        }
        return batch if targets is None else batch | {"labels": _padded(targets, PADDING)}

    def read(self, windows: Sequence[Window], output: Any) -> list[Reading]:
        """What each window's sequence says. `output` is the result of `generate`, or bare sequences."""
        has_scores = isinstance(output, Mapping)
        sequences = _as_lists(output["sequences"] if has_scores else output)
        scores = _as_lists(output["entity_scores"]) if has_scores else [None] * len(sequences)
        if len(sequences) != len(windows):
            raise BartNerError(f"the text has {len(windows)} windows but there are {len(sequences)} sequences")
        return [
            delinearize(row, window.subwords, representation=self.representation, num_labels=len(self.labels), scores=s)
            for window, row, s in zip(windows, sequences, scores, strict=True)
        ]


def _as_batch(text: Any, is_split_into_words: bool) -> tuple[list[Text], bool]:
    if isinstance(text, str | Document | Mapping):
        return [text], True
    check_column(text)
    texts = list(text)
    is_single = is_split_into_words and bool(texts) and all(isinstance(each, str) for each in texts)
    return [texts] if is_single else texts, is_single


def _as_lists(rows: Any) -> Any:
    return rows.tolist() if hasattr(rows, "tolist") else rows


def _padded(rows: Sequence[list[int]], value: int) -> torch.Tensor:
    return torch.from_numpy(padded(rows, value))


BartNerProcessor.register_for_auto_class()
