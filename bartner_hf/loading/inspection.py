"""Audits a corpus with a model's way of cutting text."""

from collections.abc import Mapping, Sequence
from typing import Any
from warnings import warn

from tokenizers import Tokenizer
from tokenizers.models import WordLevel
from transformers import AutoTokenizer, PreTrainedTokenizerFast

from ..corpora.audit import audit
from ..model.entities import Document
from ..model.errors import BartNerError, BartNerWarning
from ..model.processing_bartner import BartNerProcessor
from ..starters import BACKBONE, find_adapter
from .checkpoints import is_pointer_model, load_checkpoint

_DEFAULT_CUTTING: dict[str, Any] = dict.fromkeys(("fold_case", "see_layout", "across_sentences", "normalize"), True)


def inspect_corpus(
    splits: Mapping[str, Sequence[Document]], model: str = BACKBONE, *, newline_ends_sentence: bool = False
) -> dict[str, Any]:
    """The report of `audit`, as if the model knew every label. The default model is not needed offline.

    Over a backbone, text is cut as the default recipe cuts it.
    """
    present = {entity.label for documents in splits.values() for each in documents for entity in each.entities}
    try:
        processor, knows_subwords = _load_processor(model), True
    except (BartNerError, OSError):
        if model != BACKBONE:
            raise
        warn(f"{model} could not be fetched, so each word counts as one subword", BartNerWarning, stacklevel=2)
        vocabulary = WordLevel({"?": 0, "a": 1}, "?")  # the processor takes special tokens alone for missing files
        whole_words = PreTrainedTokenizerFast(tokenizer_object=Tokenizer(vocabulary), unk_token="?")
        processor, knows_subwords = BartNerProcessor(whole_words, ["none"], **_DEFAULT_CUTTING), False
    processor.labels = sorted(present)
    processor.newline_ends_sentence |= newline_ends_sentence
    report = audit(splits, processor)
    for part in () if knows_subwords else (report, *report["splits"].values()):
        part["mean_length"]["bpe"] = None
    return report


def _load_processor(model: str) -> BartNerProcessor:
    if find_adapter(model):
        return load_checkpoint(model)[1]
    if is_pointer_model(model):
        return BartNerProcessor.from_pretrained(model, trust_remote_code=False)
    return BartNerProcessor(AutoTokenizer.from_pretrained(model, trust_remote_code=False), ["none"], **_DEFAULT_CUTTING)
