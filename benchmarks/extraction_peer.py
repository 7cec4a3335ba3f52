"""The peer of extraction.py: an extractive question-answering model, asked "What is the FIELD?" for each field."""

import torch
from transformers import AutoModelForQuestionAnswering, AutoTokenizer

from bartner_hf.steps.fields.spec import Field
from bartner_hf.steps.values.amounts import Amounts
from bartner_hf.steps.values.dates import Dates

PEER = "distilbert/distilbert-base-cased-distilled-squad"

_LONGEST = 50  # subwords of an answer
_LEAST = 0.02  # it cannot say that there is no answer, so one below this probability leaves the cell empty


class Peer:
    def __init__(self) -> None:
        self.tokenizer = AutoTokenizer.from_pretrained(PEER)
        self.model = AutoModelForQuestionAnswering.from_pretrained(PEER)

    def answer(self, field: Field, text: str) -> list[dict[str, str | None]]:
        """Its best span, also for a list. A field with a type takes the span's first value, read as ours are."""
        question = f"{'Who' if field.kind in ('name', 'person') else 'What'} is the {field.wording}?"
        windows = self.tokenizer(
            question,
            text,
            truncation="only_second",
            max_length=512,
            stride=64,
            return_overflowing_tokens=True,
            return_offsets_mapping=True,
        )
        score, start, end = max(self._best(windows, index) for index in range(len(windows["input_ids"])))
        values: list[tuple[tuple[int, int], str | None]] = []
        if field.type:
            found = Dates(text).days if field.type == "date" else Amounts(text).amounts
            values = [(each.span, each.value) for each in found if each.span[0] < end and start < each.span[1]]
        start, end = values[0][0] if values else (start, end)
        return [{"text": text[start:end], "value": values[0][1] if values else None}] if score >= _LEAST else []

    def _best(self, windows, index: int) -> tuple[float, int, int]:
        with torch.inference_mode():
            output = self.model(torch.tensor([windows["input_ids"][index]]))
        outside = torch.tensor([each != 1 for each in windows.sequence_ids(index)])
        first, last = (each[0].masked_fill(outside, -1e9).softmax(0) for each in output.to_tuple()[:2])
        scores = (first[:, None] * last).triu().tril(_LONGEST)
        start, end = divmod(int(scores.argmax()), len(scores))
        offsets = windows["offset_mapping"][index]
        return float(scores.max()), offsets[start][0], offsets[end][1]
