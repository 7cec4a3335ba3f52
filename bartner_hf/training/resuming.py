"""Decides whether a run starts afresh or carries on, and guards what an earlier run left."""

import json
import shutil
from pathlib import Path

from transformers import TrainingArguments

from ..model.configuration_bartner import BartNerConfig
from ..model.errors import BartNerError
from .settings import ARCHITECTURE


def checkpoint_to_resume(output: Path, arguments: TrainingArguments, *, overwrite: bool) -> str | None:
    """The checkpoint that `resume_from_checkpoint` means: a folder, or if true the last whole one in `output`."""
    if output.exists() and not output.is_dir():
        raise BartNerError(f"{output} is a file; give the name of a folder")
    checkpoints = [path for path in output.glob("checkpoint-*") if path.name.removeprefix("checkpoint-").isdigit()]
    wanted = arguments.resume_from_checkpoint
    if isinstance(wanted, str):
        if not _is_whole(Path(wanted)):
            raise BartNerError(f"{wanted}: not a whole checkpoint of a training run")
        return wanted
    if wanted:
        whole = [path for path in checkpoints if _is_whole(path)]
        if whole:
            return str(max(whole, key=lambda path: int(path.name.removeprefix("checkpoint-"))))
        checkpoints = []  # the run was killed before its first save, and starts again
    if not overwrite and (checkpoints or (output / "config.json").exists()):
        raise BartNerError(
            f"{output} holds an earlier run: pass --resume_from_checkpoint to carry on, or --overwrite to replace it"
        )
    if arguments.should_save:
        for path in checkpoints:
            shutil.rmtree(path)
    return None


def trained_all_weights(output: Path, resumed: str | bool | None) -> bool:
    """Whether `resume_from_checkpoint` means a run without LoRA, be it in `output` or in a seed's folder there."""
    if isinstance(resumed, str):
        return Path(resumed, "config.json").is_file()
    return bool(resumed) and any(any(output.glob(f"{folder}checkpoint-*/config.json")) for folder in ("", "seed-*/"))


def check_same_model(checkpoint: str, config: BartNerConfig) -> None:
    """Trainer would load the weights of other labels, or of fewer layers, without an error."""
    if (path := Path(checkpoint, "processor_config.json")).is_file():
        saved = json.loads(path.read_bytes())
        if (path := Path(checkpoint, "config.json")).is_file():  # a LoRA checkpoint has none
            saved |= json.loads(path.read_bytes())
        for name in ("labels", "d_model", *ARCHITECTURE):
            if name in saved and saved[name] != getattr(config, name):
                raise BartNerError(f"{checkpoint} has {name} {saved[name]}, not {getattr(config, name)}: cannot resume")


def _is_whole(checkpoint: Path) -> bool:
    """Trainer writes its state last, so a run that was killed while saving leaves none, or half of one."""
    try:
        json.loads((checkpoint / "trainer_state.json").read_bytes())
    except (OSError, ValueError):
        return False
    return True
