"""Finds the checkpoint that a run goes on from. Trainer itself would take a damaged one, or skip what it lacks."""

import json
import zipfile
from pathlib import Path
from typing import Any

from safetensors import SafetensorError, safe_open
from transformers import TrainingArguments

from ..model.errors import BartNerError, warn
from .folder import numbered

_STATE = "trainer_state.json"


def checkpoint_to_resume(output: Path, arguments: TrainingArguments, *, overwrite: bool) -> Path | None:
    """What `resume_from_checkpoint` means: a folder, or if true the last whole one in `output`."""
    wanted: Any = arguments.resume_from_checkpoint  # also a bool, though its annotation does not say so
    if isinstance(wanted, str):
        if damage := _damage(Path(wanted), arguments):
            raise BartNerError(f"{wanted}: not a whole checkpoint of a training run: {damage}")
        return Path(wanted)
    found: Path | None = None
    damaged: dict[Path, str] = {}
    for path in numbered(output, "checkpoint") if wanted else ():
        if not (damage := _damage(path, arguments)):
            found = path
            break
        damaged[path] = damage
    faults = "; ".join(f"in {path}, {damage}" for path, damage in damaged.items())
    # Trainer writes its state last. A checkpoint that has one was whole once, and starting again would replace it.
    if not found and not overwrite and any(_is_readable(path / _STATE) for path in damaged):
        raise BartNerError(f"no checkpoint is whole: {faults}. Pass --overwrite to start again")
    if damaged:
        start = f"{found}, the last whole checkpoint" if found else "the beginning"
        warn(f"{faults}. Going on from {start}")
    return found


def _damage(checkpoint: Path, arguments: TrainingArguments) -> str | None:
    needed = [
        _STATE,
        "*model*.safetensors",
        "adapter_config.json" if any(checkpoint.glob("adapter_*")) else "config.json",
    ]
    if not arguments.save_only_model and not arguments.deepspeed:  # DeepSpeed has files of its own
        needed += ["optimizer.pt", "scheduler.pt", "rng_state*.pth"]
    for pattern in needed:
        if not any(checkpoint.glob(pattern)):
            return f"{pattern.replace('*', '')} is missing"
    files = sorted(checkpoint.iterdir())
    # The best weights are loaded at the end of the run, too late to find them damaged.
    if _is_readable(checkpoint / _STATE):
        best = json.loads((checkpoint / _STATE).read_bytes()).get("best_model_checkpoint")
        files += Path(best).glob("*.safetensors") if best and arguments.load_best_model_at_end else ()
    for path in files:
        if not _is_readable(path):
            return f"{path.name if path.parent == checkpoint else path} is cut short or damaged"
    return None


def _is_readable(path: Path) -> bool:
    """Each of these formats shows a cut without being read whole, or is small."""
    try:
        if path.suffix == ".json":
            json.loads(path.read_bytes())
        elif path.suffix == ".safetensors":
            safe_open(path, "pt")
        elif path.suffix in (".pt", ".pth"):
            zipfile.ZipFile(path).close()
    except (OSError, ValueError, SafetensorError, zipfile.BadZipFile):
        return False
    return True
