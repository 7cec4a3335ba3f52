"""`bartner inspect`."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any
from warnings import warn

import typer
from tokenizers import Tokenizer
from tokenizers.models import WordLevel
from transformers import AutoTokenizer, PreTrainedTokenizerFast

from ..corpora import read_splits
from ..corpora.audit import audit
from ..display.report import print_report
from ..loading.pipelines import is_pointer_model, load_checkpoint
from ..model.entities import SHAPES
from ..model.errors import BartNerError, BartNerWarning
from ..model.processing_bartner import BartNerProcessor
from ..starters import find_adapter
from .options import (
    JsonOption,
    KeptLabels,
    NewlineOption,
    ReadingFlags,
)

_BACKBONE = "facebook/bart-base"
_FIGURES = ("documents", "sentences", "words", "entities", *SHAPES, "inexpressible", "best_possible_recall")


def inspect(
    corpus: Annotated[str, typer.Argument(help="A file, a folder, a folder of splits or a Hub id.")],
    as_json: JsonOption = False,
    model: Annotated[
        str, typer.Option(metavar="M", help="The backbone, or the trained model, whose way of cutting text counts.")
    ] = _BACKBONE,
    newline_ends_sentence: NewlineOption = False,
    labels: KeptLabels = None,
    *,
    reading: ReadingFlags,
) -> None:
    """Describe a corpus before training: its counts, and the entities that a model could not express."""
    splits = read_splits(corpus, **reading.options(labels))
    present = {entity.label for documents in splits.values() for each in documents for entity in each.entities}
    processor, knows_subwords = _processor(model, sorted(present) or ["none"])
    processor.newline_ends_sentence |= newline_ends_sentence
    report = audit(splits, processor)
    if not knows_subwords:
        for part in (report, *report["splits"].values()):
            part["mean_length"]["bpe"] = None
    print_report(report if as_json else _for_people(report), as_json=as_json)


def _processor(model: str, labels: Sequence[str]) -> tuple[BartNerProcessor, bool]:
    """A processor, and whether it has the real tokenizer: a corpus can be described without a network too."""
    try:
        if is_pointer_model(model):
            if find_adapter(model):
                _, processor = load_checkpoint(model)
            else:
                processor = BartNerProcessor.from_pretrained(model, trust_remote_code=False)
            processor.labels = list(labels)
            return processor, True
        return BartNerProcessor(AutoTokenizer.from_pretrained(model, trust_remote_code=False), labels), True
    except (BartNerError, OSError):
        if model != _BACKBONE:
            raise
    warn(f"{model} could not be fetched, so each word counts as one subword", BartNerWarning, stacklevel=1)
    whole_words = Tokenizer(WordLevel({"?": 0}, unk_token="?"))
    return BartNerProcessor(PreTrainedTokenizerFast(tokenizer_object=whole_words, unk_token="?"), labels), False


def _for_people(report: Mapping[str, Any]) -> dict[str, Any]:
    """The report as tables with a column for each split."""
    parts = dict(report["splits"]) | {"all": report}

    def rows(heading: str, columns: Mapping[str, Mapping[str, Any]], absent: Any) -> list[dict[str, Any]]:
        return [
            {heading: key} | {name: absent if cells.get(key) is None else cells[key] for name, cells in columns.items()}
            for key in columns["all"]
        ]

    figures = {name: {key.replace("_", " "): part[key] for key in _FIGURES} for name, part in parts.items()}
    lost = [
        row | {"spans": ";".join(f"{start}-{end}" for start, end in row["spans"])}
        for row in report["inexpressible_entities"]
    ]
    tables = {
        "counts": rows("", figures, ""),
        "labels": rows("label", {name: part["labels"] for name, part in parts.items()}, 0),
        "mean outputs an entity": rows("representation", {n: part["mean_length"] for n, part in parts.items()}, ""),
        "texts that are in two splits": report["overlap"],
        "entities that cannot be expressed": lost,
    }
    return {title: table for title, table in tables.items() if table}
