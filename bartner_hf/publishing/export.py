"""Writes a complete Hub repository, and uploads it."""

import json
import os
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import yaml
from huggingface_hub import CommitInfo, HfApi
from huggingface_hub.errors import HFValidationError, LocalTokenNotFoundError
from huggingface_hub.utils import httpx, validate_repo_id

from ..files.writing import atomic_folder
from ..files.yaml_file import read_yaml
from ..loading.adapter_file import read_header
from ..model.errors import BartNerError
from ..model.modeling_bartner import BartForPointerNER
from ..model.processing_bartner import BartNerProcessor
from ..starters import STARTERS, find_adapter, is_starter
from .card import CardFacts, public_recipe, render_card


def facts_of(model: str, name: str, **given: Any) -> CardFacts:
    """What is `given`, with the metrics and recipe that `bartner train` left beside the model, if they are there."""
    found: dict[str, Any] = {"dataset": STARTERS[model]} if is_starter(model) else {}
    return CardFacts(name, **found | _read_run(model) | {key: value for key, value in given.items() if value})


def _read_run(model: str) -> dict[str, Any]:
    if adapter := find_adapter(model):
        return read_header(adapter)["facts"]
    found = {}
    for key, name, read in (("metrics", "metrics.json", _read_json), ("recipe", "recipe.yaml", read_yaml)):
        if (path := Path(model) / name).is_file():
            found[key] = read(path)
            if not isinstance(found[key], dict):
                raise BartNerError(f"{path}: damaged; repair or remove it")
    return found


def _read_json(path: Path) -> object:
    try:
        return json.loads(path.read_bytes())
    except (ValueError, RecursionError):
        return None


def export(model: BartForPointerNER, processor: BartNerProcessor, facts: CardFacts, output: str | os.PathLike) -> None:
    """Saved afresh rather than copied, so that nothing else in a run's folder can come along."""
    with atomic_folder(output) as folder:
        model.save_pretrained(folder)
        processor.save_pretrained(folder)
        (folder / "README.md").write_text(render_card(model.config, processor, facts), encoding="utf-8")
        if recipe := public_recipe(facts.recipe, model.config):
            (folder / "recipe.yaml").write_text(yaml.safe_dump(recipe, sort_keys=False), encoding="utf-8")


def check_repo_id(name: str) -> None:
    try:
        validate_repo_id(name)
    except HFValidationError as error:
        raise BartNerError(f"{name}: {error}") from error


def upload(
    model: BartForPointerNER,
    processor: BartNerProcessor,
    facts: CardFacts,
    *,
    private: bool | None = None,
    token: str | None = None,
    revision: str | None = None,
    commit_message: str | None = None,
) -> CommitInfo:
    """Create the repository `facts.name` if need be, and upload the export in one commit."""
    api = HfApi(token=token)
    try:
        repo_id = api.create_repo(facts.name, private=private, exist_ok=True).repo_id
        with TemporaryDirectory() as folder:
            export(model, processor, replace(facts, name=repo_id), folder)
            return api.upload_folder(
                repo_id=repo_id, folder_path=folder, revision=revision, commit_message=commit_message or "Publish"
            )
    except (httpx.HTTPError, HFValidationError, LocalTokenNotFoundError) as error:
        raise BartNerError(f"{facts.name}: the upload failed (is `hf auth login` done?): {error}") from error
