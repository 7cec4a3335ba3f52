"""What a word or a name means, as a vector from a small sentence encoder in ONNX Runtime."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer

from ...loading.hub import outage
from ...loading.onnx.sessions import Session
from ...model.errors import BartNerError

# sentence-transformers/all-MiniLM-L6-v2 in int8. The weights and the cut-off in matching.py are for this one.
ENCODER, REVISION = "Xenova/all-MiniLM-L6-v2", "751bff37182d3f1213fa05d7196b954e230abad9"
_MOST_SUBWORDS = 32


def fetch(name: str) -> Path:
    try:
        return Path(hf_hub_download(ENCODER, name, revision=REVISION, local_files_only=True))
    except OSError:
        cause = outage(ENCODER, {})
    try:
        return Path(hf_hub_download(ENCODER, name, revision=REVISION, local_files_only=bool(cause)))
    except OSError as error:
        advice = "Link once with a connection, or copy its folder in the Hub's cache from a machine that has"
        raise BartNerError(f"linking needs the sentence encoder {ENCODER}, but {cause or error}. {advice}") from error


class Meanings:
    def __init__(self, threads: int) -> None:
        self._session = Session(fetch("onnx/model_quantized.onnx"), threads)
        self._tokenizer = Tokenizer.from_file(str(fetch("tokenizer.json")))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(_MOST_SUBWORDS)

    def __call__(self, texts: Sequence[str]) -> np.ndarray:
        """Of length 1. They depend a little on the other texts of the call, which share the scales of int8."""
        rows = [self._tokenizer.encode(text.lower().encode(errors="replace").decode()).ids for text in texts]
        ids, mask = np.zeros((2, len(rows), max(map(len, rows))), np.int64)
        for number, row in enumerate(rows):
            ids[number, : len(row)], mask[number, : len(row)] = row, 1
        states = self._session({"input_ids": ids, "attention_mask": mask, "token_type_ids": np.zeros_like(ids)})[0]
        sums = (states * mask[..., None]).sum(axis=1, dtype=np.float32)
        return sums / np.linalg.norm(sums, axis=1, keepdims=True)
