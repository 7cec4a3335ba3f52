"""The config and the weights that a new model takes from its backbone."""

import os
from collections.abc import Mapping
from typing import Any

import torch
from torch import Tensor
from transformers import AutoConfig, AutoTokenizer, BartConfig, PreTrainedConfig, PreTrainedModel

from .configuration_bartner import BACKBONE_TYPES, BartNerConfig
from .encoders import load_backbone
from .errors import BartNerError
from .settings import names_of
from .subwords import special_tokens

# What a model over another encoder starts with. Its decoder is trained whole, and is 4 MB of an adapter file.
_OVER_AN_ENCODER = {
    "d_model": 256,
    "decoder_layers": 2,
    "decoder_attention_heads": 4,
    "decoder_ffn_dim": 512,
    "feed_encoder_state": True,
    "monotonic_pointers": True,
    "span_scorer": True,
    "pointer_dropout": 0.1,
}
# What encoders call BART's kinds of dropout.
_DROPOUTS = {
    "dropout": ("dropout", "hidden_dropout_prob", "embedding_dropout"),
    "attention_dropout": ("attention_dropout", "attention_probs_dropout_prob"),
    "activation_dropout": ("activation_dropout", "mlp_dropout"),
}
_MOST_POSITIONS = 1024
_SUITABLE = (
    "Use a BART, such as facebook/bart-base, or a text encoder with a fast tokenizer, such as FacebookAI/roberta-base, "
    "google-bert/bert-base-cased, FacebookAI/xlm-roberta-base or answerdotai/ModernBERT-base"
)

Start = tuple[BartNerConfig, Mapping[str, Tensor]]


def start_from_bart(name: str | os.PathLike, settings: Mapping[str, Any]) -> Start:
    theirs = _their_config(name, settings)
    if theirs.model_type not in BACKBONE_TYPES or getattr(theirs, "use_prompt", False):
        kinds = ", ".join(BACKBONE_TYPES)
        raise BartNerError(f"{name} is a {theirs.model_type} model, not one of {kinds}; from_encoder takes encoders")
    for key in ("encoder_layers", "decoder_layers"):
        _check_layers(name, settings, key, most=getattr(theirs, key))
    # Only declared fields are copied: a summariser's beams and forced tokens would wreck the search.
    inherited = set(names_of(BartConfig)) - set(names_of(PreTrainedConfig))
    fields = {field: getattr(theirs, field) for field in inherited if hasattr(theirs, field)}
    fields["start_token_id"] = theirs.eos_token_id if theirs.bos_token_id is None else theirs.bos_token_id
    fields["end_token_id"] = theirs.eos_token_id
    return _config(name, theirs, fields, settings), load_backbone(name).state_dict()


def load_label_encoder(name: str | os.PathLike) -> tuple[dict[str, Any], PreTrainedModel, Any]:
    """The settings that make a model open, the encoder, and its tokenizer."""
    try:
        encoder, tokenizer = _load_encoder(name, _their_config(name, {}), None)
    except OSError as error:
        raise BartNerError(f"label_encoder: {name} cannot be loaded: {str(error).splitlines()[0]}") from error
    settings = {"label_encoder_config": _as_field(encoder.config), "label_encoder": _hub_id(name), "span_scorer": True}
    return settings, encoder, tokenizer


def _load_encoder(name: str | os.PathLike, theirs: Any, tokenizer: Any) -> tuple[PreTrainedModel, Any]:
    if cause := _cause_in_config(theirs):
        raise _unsuitable(name, theirs, cause)
    try:
        tokenizer = tokenizer or AutoTokenizer.from_pretrained(name, trust_remote_code=False)
    except (OSError, ValueError, ImportError) as error:
        raise _unsuitable(name, theirs, f"its tokenizer cannot be loaded ({' '.join(str(error).split())})") from error
    if not tokenizer.is_fast:
        raise _unsuitable(name, theirs, "it has no fast tokenizer")
    encoder = load_backbone(name)
    if cause := _cause_in_states(encoder):
        raise _unsuitable(name, theirs, cause)
    return encoder, tokenizer


def _as_field(theirs: Any) -> dict[str, Any]:
    left_out = ("auto_map", "dtype", "id2label", "label2id")
    return {key: value for key, value in theirs.to_diff_dict().items() if key[0] != "_" and key not in left_out}


def _hub_id(name: str | os.PathLike) -> str | None:
    return None if os.path.exists(name) else str(name)  # noqa: PTH110


def start_from_encoder(name: str | os.PathLike, tokenizer: Any, settings: Mapping[str, Any]) -> Start:
    theirs = _their_config(name, settings)
    if theirs.model_type in BACKBONE_TYPES:
        raise BartNerError(f"{name} has a decoder of its own: start from it with from_bart")
    encoder, tokenizer = _load_encoder(name, theirs, tokenizer)
    _check_layers(name, settings, "encoder_layers", most=theirs.num_hidden_layers)
    theirs.num_hidden_layers = settings.get("encoder_layers", theirs.num_hidden_layers)
    if getattr(theirs, "layer_types", None):
        theirs.layer_types = theirs.layer_types[: theirs.num_hidden_layers]
    own = _as_field(theirs)
    for ours in _DROPOUTS.keys() & settings.keys():
        own |= {key: settings[ours] for key in _DROPOUTS[ours] if key in own}
    # RoBERTa's table starts two rows in. An encoder without a table has no limit of its own.
    positions = getattr(theirs, "max_position_embeddings", 0) - 2
    before, after = special_tokens(tokenizer)
    marks = [*before, *after] or [tokenizer.unk_token_id or 0]
    fields = _OVER_AN_ENCODER | {
        "encoder_config": own,
        "encoder_layers": theirs.num_hidden_layers,
        "vocab_size": theirs.vocab_size,
        "max_position_embeddings": min(positions, _MOST_POSITIONS) if positions > 0 else _MOST_POSITIONS,
        "start_token_id": marks[0],
        "end_token_id": marks[-1],
    }
    return _config(name, theirs, fields, settings), encoder.state_dict()


def _check_layers(name: str | os.PathLike, settings: Mapping[str, Any], key: str, *, most: int) -> None:
    if not 1 <= settings.get(key, 1) <= most:
        raise BartNerError(f"{key} must lie between 1 and {most} for {name}")


def _their_config(name: str | os.PathLike, settings: Mapping[str, Any]) -> Any:
    if unknown := settings.keys() - names_of(BartNerConfig):
        raise BartNerError(f"{', '.join(sorted(unknown))}: not a field of BartNerConfig")
    try:
        return AutoConfig.from_pretrained(name, trust_remote_code=False)
    except ValueError as error:
        raise BartNerError(f"{name} is not a kind of model that transformers has the code of. {_SUITABLE}") from error


def _config(name: str | os.PathLike, theirs: Any, fields: dict[str, Any], settings: Mapping[str, Any]) -> BartNerConfig:
    fields |= {
        "backbone": _hub_id(name),
        "backbone_type": theirs.model_type,
        "forced_eos_token_id": None,
        "tie_word_embeddings": True,
        **settings,
    }
    config = BartNerConfig(**{"verifier": fields.get("span_scorer", False)} | fields)
    config.name_or_path = str(name)
    return config


def _cause_in_config(theirs: Any) -> str | None:
    """Told before any weights are downloaded."""
    writes = any(each.endswith(("ForCausalLM", "GPT2LMHeadModel")) for each in theirs.architectures or ())
    if theirs.is_encoder_decoder or writes or getattr(theirs, "is_decoder", False):
        return "it is made to write text, not to encode it"
    if not all(hasattr(theirs, field) for field in ("vocab_size", "hidden_size", "num_hidden_layers")):
        return "it is no encoder of text alone"
    return None


@torch.no_grad()
def _cause_in_states(encoder: PreTrainedModel) -> str | None:
    input_ids = torch.tensor([[5, 6, 7, 8], [5, 6, 9, 10]])
    try:
        states = encoder(input_ids=input_ids, attention_mask=torch.ones_like(input_ids))[0]
    except (TypeError, ValueError, RuntimeError, AttributeError):
        return "it cannot read text alone"
    if states.shape != (*input_ids.shape, encoder.config.hidden_size):
        return "it does not give a state for each subword"
    return "a word's state does not see the words after it" if states[0, 0].allclose(states[1, 0], atol=1e-6) else None


def _unsuitable(name: str | os.PathLike, theirs: Any, cause: str) -> BartNerError:
    return BartNerError(f"{name} is a {theirs.model_type} model, which cannot be a backbone: {cause}. {_SUITABLE}")


def label_vector(description: str, tokenizer: Any, embeddings: Tensor) -> Tensor:
    """The mean embedding of the description's subwords."""
    ids = tokenizer(" " + description, add_special_tokens=False, split_special_tokens=True)["input_ids"]
    return embeddings[torch.tensor(ids or [tokenizer.unk_token_id], device=embeddings.device)].mean(dim=0)
