"""Each setting that is saved with a model, declared once: its type, default, help and range.

The config, the processor and the search check their values here, and recipes take their keys and help from here.
"""

import operator
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from functools import cache
from typing import Any

from .errors import BartNerError

REPRESENTATIONS = ("word", "span", "bpe")
DECODINGS = ("verify", "search")
MOST_WORDS_IN_A_RUN = 256
BATCH_SIZE = 512  # windows
BACKENDS = ("auto", "torch", "onnx")
ONNX_SETTINGS = "bartner_onnx.json"  # the file that marks a converted model's folder
HUB_OPTIONS = ("cache_dir", "local_files_only", "proxies", "revision", "subfolder", "token")
PLACEMENT = ("device_map", "max_memory", "offload_folder")
_BOUNDS = {"ge": "at least", "le": "at most", "lt": "below"}


def setting(default: Any, description: str, **limits: Any) -> Any:
    """A dataclass field whose metadata has `description`, and any of the limits `ge`, `le`, `lt` and `choices`."""
    return field(default=default, metadata={"description": description, **limits})


@dataclass(kw_only=True, repr=False, eq=False)
class PointerOptions:
    """The fields that `BartNerConfig` adds to BART's. A stored model that lacks one gets its default: change none."""

    representation: str = setting("word", "How an entity is written as pointers.", choices=REPRESENTATIONS)
    pointer_alpha: float = setting(0.5, "The encoder state's share of a key; the embedding has the rest.", ge=0, le=1)
    pointer_mlp: bool = setting(True, "Pass the encoder's state through an MLP on its way into a pointer key.")
    pointer_dropout: float = setting(0.3, "Dropout in the pointer head.", ge=0, lt=1)
    # The rest is not in the paper.
    feed_encoder_state: bool = setting(False, "Tell the decoder which occurrence of a word it pointed at.")
    monotonic_pointers: bool = setting(False, "Point at the first suitable subword, so that no order must be learned.")
    span_scorer: bool = setting(False, "Also train a scorer of each run of words, which votes with the decoder.")
    # Both were chosen on Chia's dev set, where F1 is level around them.
    decoder_share: float = setting(0.35, "The decoder's weight in a vote; the span scorer has the rest.", ge=0, le=1)
    least_vote: float = setting(0.35, "The vote keeps the entities with at least this score.", ge=0, le=1)
    verifier: bool = setting(False, "Train to draft and verify. On by default in a new model with a span scorer.")
    verifier_share: float = setting(0.5, "The decoder's weight beside the draft; 0 spares its pass.", ge=0, le=1)
    least_verified: float = setting(0.35, "Verifying keeps the candidates with at least this score.", ge=0, le=1)
    discontinuous_power: float = setting(1.0, "Raise a discontinuous candidate's score to this.", ge=0.1, le=1)
    see_case: bool = setting(False, "Tell an uncased encoder the case of each word.")
    longest_run: int = setting(32, "The most words that a drafted entity reaches over.", ge=1, le=MOST_WORDS_IN_A_RUN)


@dataclass
class BackboneOptions:
    """The fields of BART's own config that a recipe may set. None keeps the backbone's value."""

    encoder_layers: int | None = setting(None, "Keep only this many of the encoder's first layers.", ge=1)
    decoder_layers: int | None = setting(None, "Keep only this many of the decoder's first layers.", ge=1)
    dropout: float | None = setting(None, "Dropout between the backbone's layers.", ge=0, lt=1)
    attention_dropout: float | None = setting(None, "Dropout of attention. A CPU trains faster with 0.", ge=0, lt=1)
    activation_dropout: float | None = setting(None, "Dropout of activations. A CPU trains faster with 0.", ge=0, lt=1)


@dataclass
class Cutting:
    """How the processor reads text, and cuts it into windows. A stored model that lacks one gets its default."""

    newline_ends_sentence: bool = setting(False, "A single line break ends a sentence. A blank line always does.")
    fold_capitals: bool = setting(False, "Read JAPAN as Japan. Offsets and results keep the text as it is.")
    fold_case: bool = setting(False, "Read boston as Boston and FEVER as fever: the case with the fewest subwords.")
    see_layout: bool = setting(False, "Show the model line breaks, and tabs or other gaps between columns.")
    across_sentences: bool = setting(False, "Fill a window with as many sentences as fit, so that no stop is final.")
    normalize: bool = setting(False, "Read escapes, ligatures and broken words as plain, and an address as one word.")
    split_particles: bool = setting(False, "Read a Korean particle as a word, so that a name can end before it.")
    window_size: int = setting(256, "The most subwords in a window, special tokens included.", ge=8)
    window_overlap: int | None = setting(None, "The subwords that two windows share; a quarter if unset.", ge=0)


@dataclass
class Decoding:
    """The defaults of tagging, which are saved in the model's `generation_config`."""

    decoding: str | None = setting(None, "How entities are found; verify if the model can.", choices=DECODINGS)
    num_beams: int = setting(1, "The width of the search; 1 is greedy.", ge=1)
    length_penalty: float = setting(1.0, "Finished beams are ranked by log-probability over length to this power.")
    threshold: float = setting(0.0, "The least score of an entity.", ge=0, le=1)


@cache
def names_of(*groups: Any) -> tuple[str, ...]:
    return tuple(each.name for group in groups for each in fields(group))


def values_of(group: Any, holder: object) -> dict[str, Any]:
    """The group's settings as a config or a processor has them."""
    return {name: getattr(holder, name) for name in names_of(group)}


def check(group: Any, values: Mapping[str, Any]) -> None:
    """Refuse a value outside its declared range. None, and names that the group lacks, pass."""
    for each in fields(group):
        if (value := values.get(each.name)) is None:
            continue
        if value not in (choices := each.metadata.get("choices", (value,))):
            raise BartNerError(f"{each.name} must be one of {', '.join(choices)}, not {value!r}")
        bounds = {kind: bound for kind, bound in each.metadata.items() if kind in _BOUNDS}
        if not all(getattr(operator, kind)(value, bound) for kind, bound in bounds.items()):
            wanted = " and ".join(f"{_BOUNDS[kind]} {bound}" for kind, bound in bounds.items())
            raise BartNerError(f"{each.name} must be {wanted}, not {value}")
