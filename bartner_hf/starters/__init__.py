"""The trained models that come with the package: adapter files over public backbones, known by name."""

import os
from pathlib import Path

STARTERS = {  # each with its corpus
    "general": "model-labelled passages and public corpora",
    "general-multilingual": "model-labelled passages and public corpora",
    "conll03": "CoNLL-2003",
    "conll03-small": "CoNLL-2003",
    "chia": "Chia",
    "multilingual": "Universal NER",
}
# These lose at most 0.3 F1 on dev in int8, and so run in it unless told otherwise.
INT8_STARTERS = tuple(STARTERS)
DEFAULT_STARTER = "conll03"
OPEN_STARTER = "general"
# What tags when no model is named, without labels and with them: a starter for English, and one for the rest.
DEFAULT_MODEL, OPEN_MODEL = "conll03-auto", "general-auto"
BY_LANGUAGE = {DEFAULT_MODEL: (DEFAULT_STARTER, "multilingual"), OPEN_MODEL: (OPEN_STARTER, "general-multilingual")}
ADAPTER = "adapter.safetensors"  # in a run's folder
FIELDS_FILE = "fields.json"  # in the folder of a run that learned from a table
BACKBONE = "facebook/bart-base"  # of a run that names none


def is_model_folder(model: str | os.PathLike) -> bool:
    return any(Path(model, name).is_file() for name in ("config.json", ADAPTER))


def is_starter(model: str | os.PathLike) -> bool:
    """A model's folder of the same name wins over a starter; a corpus's does not."""
    return model in STARTERS and not is_model_folder(model)


def find_adapter(model: str | os.PathLike) -> Path | None:
    """The adapter file that `model` names, if any. A run's folder may hold nothing else of its model."""
    if is_starter(model):
        return Path(__file__).with_name(f"{model}.safetensors")
    path = Path(model)
    if path.is_dir() and not (path / "config.json").exists():
        path /= ADAPTER
    return path if path.suffix == ".safetensors" and path.is_file() else None
