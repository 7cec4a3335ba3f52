"""The trainer of `bartner train`, which looks after the run's folder."""

import json
import logging
import platform
import shutil
import time
from pathlib import Path
from typing import Any

from torch.nn import Module
from transformers import TrainingArguments

from ..display.printable import printable
from ..files.writing import atomic_file, usual_mode
from ..model.errors import BartNerError
from .callbacks import ClipGradientValues
from .folder import HELD_OUT, saving
from .resuming import RECORD
from .settings import Recipe
from .speed import KeepFreedMemory, frozen_type, lean_lora
from .splits import Splits
from .trainer import BartNerTrainer


class RecipeTrainer(BartNerTrainer):
    """Leaves an earlier run as it is until there is something to save: by then every setting has been tried."""

    def __init__(self, model: Any, args: TrainingArguments, processor: Any, recipe: Recipe, splits: Splits) -> None:
        options = recipe.given("discontinuous_repeats", "augment", "head_learning_rate")
        options |= {"train_dataset": splits["train"], "eval_dataset": splits.get("dev"), "processing_class": processor}
        super().__init__(model, args, fit_threshold=False, **options)  # a run fits it after any averaging
        if args.dataloader_drop_last and len(self.train_dataset) < args.train_batch_size * args.world_size:
            raise BartNerError("dataloader_drop_last leaves nothing to train on: the corpus is smaller than one batch")
        if recipe.max_grad_value:
            self.add_callback(ClipGradientValues(recipe.max_grad_value))
        if args.device.type == "cpu" and platform.libc_ver()[0] == "glibc":
            self.add_callback(KeepFreedMemory())
        self._held_out = splits.held_out
        self.frozen_type = frozen_type(args, recipe.arguments)

    def run(self, record: dict[str, Any], checkpoint: Path | None, outdated: list[Path] | None) -> None:
        """Train, and put `record` in each checkpoint. `outdated` is an earlier run's; None if this one goes on."""
        self.record, self._outdated = record, outdated
        self._output, self._started = Path(self.args.output_dir or ""), time.monotonic()
        library = logging.getLogger("transformers.trainer_utils")
        library.addFilter(_is_for_the_user)
        try:
            with lean_lora(self.model, self.frozen_type):
                self.train(resume_from_checkpoint=str(checkpoint) if checkpoint else None)
        finally:
            library.removeFilter(_is_for_the_user)
            for callback in self.callback_handler.callbacks:  # an open bar would be drawn again below an error
                if (bar := getattr(callback, "training_bar", None)) is not None:
                    bar.close()
        self._take_folder()

    @property
    def seconds(self) -> float | None:
        """The whole run's, unless it was resumed from a checkpoint that does not say how long it took."""
        earlier = self.record["seconds"]
        return None if earlier is None else earlier + time.monotonic() - self._started

    def _take_folder(self) -> None:
        if self._outdated is not None and self.args.should_save:
            for path in (*self._outdated, self._output / HELD_OUT):
                if path.is_dir() and not path.is_symlink():
                    shutil.rmtree(path)
                path.unlink(missing_ok=True)
            if self._held_out:
                with atomic_file(self._output / HELD_OUT) as stream:
                    stream.writelines(printable(name) + "\n" for name in self._held_out)
        self._outdated = None
        self.accelerator.wait_for_everyone()

    def _save_checkpoint(self, model: Module, trial: Any) -> None:
        self._take_folder()
        folder = self._output / f"checkpoint-{self.state.global_step}"
        if self.args.should_save:  # a damaged checkpoint of this step would lend the new one its state
            shutil.rmtree(folder, ignore_errors=True)
        self.accelerator.wait_for_everyone()
        with saving(str(folder), "Free some space, and add --resume_from_checkpoint"):
            try:
                if self.args.should_save:  # first, since the state that is written last marks a checkpoint as whole
                    folder.mkdir()
                    (folder / RECORD).write_text(json.dumps(self.record | {"seconds": self.seconds}), encoding="utf-8")
                super()._save_checkpoint(model, trial)
            except Exception:
                shutil.rmtree(folder, ignore_errors=True)
                raise
        if self.args.should_save and folder.exists():
            usual_mode(folder)


def _is_for_the_user(record: logging.LogRecord) -> bool:
    """transformers doubts the file system's clock whenever two checkpoints are saved within a second."""
    return not record.getMessage().startswith("mtime may not be reliable")
