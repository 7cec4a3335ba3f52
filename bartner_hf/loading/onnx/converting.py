"""Writes the folder that `OnnxModel` reads."""

import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import torch
from tqdm import tqdm

from ...model.generation_settings import decoding_of
from ...model.joining import Weighing
from ...model.modeling_bartner import BartForPointerNER
from ...model.processing_bartner import BartNerProcessor
from ...model.settings import ONNX_SETTINGS, Cutting, names_of
from ...model.subwords import special_tokens
from ...model.tagging import threshold_of
from ..checkpoints import fingerprint
from ..quantization import sample_inputs
from .answers import answers, states
from .encoders import is_like_bert
from .heads import draft, labels, verify
from .layers import ACTIVATIONS, Layers
from .model import FORMAT, TOKENIZER, graphs_of

_CONFIG = (
    "labels representation is_open label_descriptions overlaps see_case vocab_size max_position_embeddings "
    "longest_run verifier answers attributes relations encoder_width"
)
_BUILDERS = {build.__name__: build for build in (draft, verify, labels, states, answers)}
_PROCESSOR = ("labels", "representation", "case_step", *names_of(Cutting))


def obstacle(model: BartForPointerNER, processor: BartNerProcessor) -> str | None:
    """Why the model cannot run in ONNX Runtime, if so."""
    if not model.config.verifier:
        return "it was trained without a verifier, so it can only search. A new model may have it as its `teacher`"
    if model.config.activation_function not in ACTIVATIONS:
        return f"its activation is {model.config.activation_function}"
    return None if processor.tokenizer.is_fast else "it has no fast tokenizer"


def suits_onnx(model: BartForPointerNER, processor: BartNerProcessor) -> bool:
    """Whether it converts in seconds, and then finds what it finds in torch."""
    others = (model.config.encoder_config and model.model, model.label_reader)
    return (
        not obstacle(model, processor)
        and model.dtype == torch.float32
        and decoding_of(model.generation_config, None, {}, can_verify=True) == "verify"
        and all(is_like_bert(each.encoder.config) for each in others if each)
    )


@torch.no_grad()
def convert(model: BartForPointerNER, processor: BartNerProcessor, folder: Path, *, quantize: str | None) -> None:
    config, reader = model.config, model.label_reader
    bar = "{desc}: {percentage:3.0f}%|{bar}| {elapsed}"
    total = sum(isinstance(each, torch.nn.Linear) for each in model.modules())
    with (
        ThreadPoolExecutor(1) as beside,
        tqdm(total=total, desc="preparing the model, once", bar_format=bar, delay=0.2, leave=False) as progress,
    ):
        digest = beside.submit(fingerprint, model, processor)
        samples = sample_inputs(model.eval(), processor) if quantize else {}
        for name in graphs_of(config):
            graph = Layers(folder / f"{name}.onnx", samples, progress.update)
            graph.save(_BUILDERS[name](graph, model))
    processor.tokenizer.backend_tokenizer.save(str(folder / TOKENIZER), pretty=False)
    settings = {
        "format": FORMAT,
        "fingerprint": digest.result(),
        "quantize": quantize,
        "threshold": threshold_of(model),
        "config": {key: getattr(config, key) for key in (*_CONFIG.split(), *Weighing._fields)},
        "processor": {key: getattr(processor, key) for key in _PROCESSOR},
        "around": special_tokens(processor.tokenizer),
        "pad_token_id": processor.tokenizer.pad_token_id or 0,
        "unk_token_id": processor.tokenizer.unk_token_id,
    }
    if reader:
        reader.save_tokenizer(folder)
        settings["label_pad_id"] = reader.encoder.config.pad_token_id or 0
    (folder / ONNX_SETTINGS).write_text(json.dumps(settings, indent=1) + "\n", encoding="utf-8")
