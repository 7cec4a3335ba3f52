"""Writes the folder that `OnnxModel` reads."""

import json
import os
from pathlib import Path
from typing import Any

import torch

from ...model.errors import BartNerError
from ...model.joining import Weighing
from ...model.settings import ONNX_SETTINGS, Cutting, names_of
from ...model.subwords import special_tokens
from ...model.tagging import threshold_of
from ..checkpoints import fingerprint, load_checkpoint
from ..quantization import channels_of, sample_inputs
from .graphs import write_graphs
from .layers import GraphKernels, with_shared_inputs_joined
from .model import FORMAT, TOKENIZER

_CONFIG = (
    "labels representation is_open label_descriptions overlaps see_case vocab_size max_position_embeddings "
    "longest_run verifier"
)
_PROCESSOR = ("labels", "representation", "case_step", *names_of(Cutting))


def convert(name: str | os.PathLike, folder: Path, *, quantize: str | None, **hub_options: Any) -> None:
    model, processor = load_checkpoint(name, dtype=torch.float32, **hub_options)
    if not model.config.verifier:
        cause = f"{name} was trained without a verifier, so it can only search, and ONNX cannot run the search"
        raise BartNerError(f"{cause}. Use the torch backend, or train a new model with this one as its `teacher`")
    if not processor.tokenizer.is_fast:
        raise BartNerError(f"{name} has no fast tokenizer, which the ONNX backend needs")
    samples = with_shared_inputs_joined(sample_inputs(model.eval(), processor))
    with torch.no_grad():
        kernels = GraphKernels(model.config, samples, channels_of(model, samples) if quantize else {})
    try:
        write_graphs(model, kernels, folder)
    except RuntimeError as error:
        cause = str(error.__cause__ or error).strip().partition("\n")[0][:300]
        raise BartNerError(f"{name} cannot be converted to ONNX ({cause}). Use the torch backend") from error
    processor.tokenizer.backend_tokenizer.save(str(folder / TOKENIZER), pretty=False)
    settings = {
        "format": FORMAT,
        "fingerprint": fingerprint(model, processor),
        "quantize": quantize,
        "threshold": threshold_of(model),
        "config": {key: getattr(model.config, key) for key in (*_CONFIG.split(), *Weighing._fields)},
        "processor": {key: getattr(processor, key) for key in _PROCESSOR},
        "around": special_tokens(processor.tokenizer),
        "pad_token_id": processor.tokenizer.pad_token_id or 0,
        "unk_token_id": processor.tokenizer.unk_token_id,
    }
    if reader := model.label_reader:
        reader.save_tokenizer(folder)
        settings["label_pad_id"] = reader.encoder.config.pad_token_id or 0
    (folder / ONNX_SETTINGS).write_text(json.dumps(settings, indent=1) + "\n", encoding="utf-8")
