"""A model in one small safetensors file: LoRA factors, the new parts, and the name of the backbone that they adapt.

Later releases must open it: change `FORMAT` with its meaning, and keep reading 1. docs/training.md describes it.
"""

import hashlib
import json
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

import torch
from huggingface_hub import constants
from huggingface_hub.errors import HFValidationError
from safetensors import SafetensorError, safe_open
from safetensors.torch import load_file, save
from torch import Tensor
from transformers import AutoTokenizer, GenerationConfig
from xxhash import xxh3_128_hexdigest

from ..files.writing import atomic_path
from ..model.checkpoint import HubOptions
from ..model.configuration_bartner import BartNerConfig
from ..model.encoders import load_backbone
from ..model.errors import BartNerError
from ..model.modeling_bartner import BartForPointerNER
from ..model.processing_bartner import BartNerProcessor
from ..model.settings import Cutting, values_of
from .hub import cause_of, commit_of, outage

if TYPE_CHECKING:
    from peft import PeftModel

FORMAT = 1
STORED_TYPE = torch.float16
_KEY = "bartner_adapter"
_HASHED_ROWS = 64


def trained_weights(adapted: "PeftModel") -> dict[str, Tensor]:
    """By their names in the file."""
    named = adapted.get_base_model().named_parameters()
    return {name.replace(".modules_to_save", "").replace(".default", ""): w for name, w in named if w.requires_grad}


def is_over(header: Mapping[str, Any], table: Tensor, tokenizer: Any) -> bool:
    """Whether the adapter was trained over the backbone that has these token embeddings."""
    # A run that evaluates in half precision has rounded the backbone by the time that it is hashed.
    rounded = (table[:_HASHED_ROWS].to(each) for each in (torch.float32, torch.bfloat16, torch.half))
    return header["backbone_hash"] in (_hash(rows, tokenizer) for rows in rounded)


def write_adapter(adapted: "PeftModel", processor: BartNerProcessor, path: Path, *, facts: Mapping[str, Any]) -> None:
    """Save what `add_lora` made trainable in a model fresh from its backbone. `facts` are for its card."""
    model, lora = cast(BartForPointerNER, adapted.get_base_model()), adapted.active_peft_config
    tensors = {name: each.detach().to("cpu", STORED_TYPE) for name, each in trained_weights(adapted).items()}
    config = {name: value for name, value in model.config.to_diff_dict().items() if not name.startswith("_")}
    backbone = model.config.backbone or str(Path(str(model.config.name_or_path)).resolve())
    header = {
        "format": FORMAT,
        **_describe(backbone, model.hub_options.get("revision"), model.model.shared.weight, processor.tokenizer),
        "scale": lora.lora_alpha / lora.r,
        "config": config | {"architectures": [BartForPointerNER.__name__]},
        "generation": model.generation_config.to_diff_dict(),
        "cutting": values_of(Cutting, processor),
        "facts": facts,
    }
    if reader := model.label_reader:
        table = reader.encoder.get_input_embeddings().weight
        header["label_encoder"] = _describe(reader.source, getattr(reader, "revision", None), table, reader.tokenizer)
    content = save(tensors, metadata={"format": "pt", _KEY: json.dumps(header)})
    with atomic_path(path) as staged:
        staged.write_bytes(content)  # `save_file` would make it readable by its owner alone


def _describe(name: str, revision: str | None, table: Tensor, tokenizer: Any) -> dict[str, Any]:
    """The backbone is loaded anew, since training may hold its weights rounded, or only some of its layers."""
    described: dict[str, Any] = {"backbone": name, "backbone_hash": _hash(table, tokenizer)}
    with suppress(OSError):  # a backbone that has been moved must not cost the run
        revision = None if Path(name).exists() else commit_of(name, {"revision": revision, "local_files_only": True})
        backbone = load_backbone(name, revision=revision, local_files_only=True)
        described |= {"revision": revision, "weights_hash": _hash_weights(backbone)}
    return described


def read_header(path: Path) -> dict[str, Any]:
    try:
        with safe_open(path, "pt") as stored:
            header = json.loads((stored.metadata() or {})[_KEY])
    except KeyError:
        raise BartNerError(f"{path}: not an adapter from `bartner train`; for a checkpoint, give its folder") from None
    except (SafetensorError, ValueError) as error:
        raise BartNerError(f"{path}: a damaged or incomplete adapter: {error}") from error
    if header["format"] != FORMAT:
        raise BartNerError(f"{path} has format {header['format']}, which needs a newer bartner_hf")
    return header


def read_adapter(
    path: Path, *, dtype: Any = "auto", placement: Mapping[str, Any] | None = None, **hub_options: Any
) -> tuple[BartForPointerNER, BartNerProcessor]:
    """An ordinary model, with the factors merged into the backbone's weights."""
    header = read_header(path)
    backbone, tokenizer, revision = _fetch_backbone(path, header, hub_options)
    config = BartNerConfig.from_dict(header["config"] | {"cutting": header["cutting"]})
    with torch.device("meta"):
        names = BartForPointerNER(config).state_dict().keys()
    stored = {name: each.float() for name, each in load_file(path).items()}
    prefix = "model" if config.encoder_config is None else "model.encoder"
    weights = {f"{prefix}.{name}": each for name, each in backbone.state_dict().items()} | stored
    if config.is_open:
        label_encoder, label_tokenizer, label_revision = _fetch_backbone(path, header["label_encoder"], hub_options)
        weights |= {f"label_reader.encoder.{name}": each for name, each in label_encoder.state_dict().items()}
    for layer in (name.removesuffix(".lora_A.weight") for name in stored if name.endswith(".lora_A.weight")):
        factors = stored[f"{layer}.lora_B.weight"], stored[f"{layer}.lora_A.weight"]
        weights[f"{layer}.weight"] += factors[0] @ factors[1] * header["scale"]
    model = BartForPointerNER.from_pretrained(
        None, config=config, state_dict={name: weights[name] for name in names}, dtype=dtype, **placement or {}
    )
    model.config.name_or_path, model.hub_options = header["backbone"], HubOptions(hub_options, revision=revision)
    if config.is_open:
        model.label_reader.tokenizer, model.label_reader.revision = label_tokenizer, label_revision
    model.generation_config = GenerationConfig.from_dict(header["generation"])
    return model, BartNerProcessor.for_model(model, tokenizer=tokenizer)


def _fetch_backbone(path: Path, header: Mapping[str, Any], hub_options: Mapping[str, Any]) -> tuple[Any, Any, Any]:
    """The cache is tried first, so that a machine without a network does not wait for one."""
    name, pinned = header["backbone"], header.get("revision")

    def fetch(**options: Any) -> tuple[Any, Any, Any]:
        model = load_backbone(name, **options)
        tokenizer = AutoTokenizer.from_pretrained(name, trust_remote_code=False, **options)
        table: Any = model.get_input_embeddings().weight
        is_same = "weights_hash" not in header or header["weights_hash"] == _hash_weights(model)
        if not is_same or not is_over(header, table, tokenizer):
            raise OSError("its weights or its tokenizer are not those that the adapter was trained with")
        return model, tokenizer, options["revision"]

    for revision in dict.fromkeys([pinned, None]):  # a later commit may have the same weights
        with suppress(OSError, HFValidationError):
            return fetch(**{**hub_options, "revision": revision, "local_files_only": True})
    try:
        if unreachable := outage(name, hub_options):
            raise OSError(f"it is not in the Hub's cache, and {unreachable}")
        # By its branch while that is at the commit, so that the cache can serve other uses of the name offline.
        return fetch(**hub_options, revision=pinned if pinned and pinned != commit_of(name, hub_options) else None)
    except (OSError, HFValidationError) as error:
        cause = f"{path.stem} is an adapter over {name}, which could not be loaded ({cause_of(error, hub_options)})"
        if Path(name).is_absolute():
            raise BartNerError(f"{cause}. Put that folder back, or use the run's merged checkpoint") from error
        raise BartNerError(
            f"{cause}.\nWithout a network: use the adapter once on a machine that has one, then copy the folder "
            f"models--{name.replace('/', '--')} from that machine's ~/.cache/huggingface/hub into "
            f"{hub_options.get('cache_dir') or constants.HF_HUB_CACHE}"
        ) from error


def _hash_weights(backbone: Any) -> str:
    """Of all their values, but not of their names or order, which transformers changes."""
    weights = (each.detach().contiguous() for name, each in backbone.named_parameters() if "pooler" not in name)
    parts = {xxh3_128_hexdigest(each.numpy().data) for each in weights}
    return xxh3_128_hexdigest("".join(sorted(parts)).encode())


def _hash(embeddings: Tensor, tokenizer: Any) -> str:
    """Enough to tell another backbone, or a tokenizer that transformers made up because its files are missing."""
    return hashlib.sha256(
        b"%d " % len(tokenizer) + embeddings[:_HASHED_ROWS].detach().float().cpu().numpy().tobytes()
    ).hexdigest()
