"""A run's folder: checked before anything is trained, held by one run, and cleared as late as can be."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import takewhile
from pathlib import Path

from filelock import FileLock, Timeout

from .. import model as model_code
from ..files.folders import listed
from ..files.guard import check_output
from ..loading.checkpoints import is_pointer_model
from ..model.errors import BartNerError, BartNerWarning
from ..model.labels import LABEL_TOKENIZER
from ..starters import ADAPTER, FIELDS_FILE
from .building import build_arguments
from .settings import Recipe
from .splits import corpus_paths

HELD_OUT, METRICS, PREDICTIONS = "held_out.txt", "metrics.json", "test_predictions.jsonl"
MODEL_FILES = (
    *("config.json", METRICS, ADAPTER, FIELDS_FILE, PREDICTIONS, "model.safetensors", "recipe.yaml", "training.png"),
    *("tokenizer.json", "tokenizer_config.json", "processor_config.json", "generation_config.json", LABEL_TOKENIZER),
    *(each.name for each in Path(model_code.__file__).parent.glob("[!_]*.py")),
)
_WRITTEN = ("checkpoint-*", "seed-*", "stage-*", HELD_OUT, *MODEL_FILES)


def numbered(output: Path, *kinds: str) -> list[Path]:
    """The folders such as checkpoint-500 or seed-2, the highest number first."""
    numbers = {path: path.name.removeprefix(f"{kind}-") for kind in kinds for path in output.glob(f"{kind}-*")}
    return sorted((path for path in numbers if numbers[path].isdecimal()), key=lambda path: -int(numbers[path]))


@contextmanager
def held(recipe: Recipe, output: Path, *, overwrite: bool) -> Iterator[None]:
    """Refuse a folder that cannot be written, or whose writing would harm an input, and keep other runs out of it."""
    # A trained model may be replaced by its own continuation. A backbone may not: an adapter needs it.
    in_place = (overwrite or recipe.resumes) and Path(recipe.model).resolve() == output.resolve()
    start = None if in_place and is_pointer_model(recipe.model) else recipe.model
    for model in (*recipe.teachers, recipe.warm_start, recipe.label_encoder):
        check_output(output, model=model, folder=True, replaces=_WRITTEN)
    corpora = (path for stage in recipe.in_stages() for path in corpus_paths(stage))
    inputs = (recipe.train, recipe.dev, recipe.test, recipe.unlabelled, *corpora)
    check_output(output, inputs=inputs, model=start, folder=True, replaces=_WRITTEN)
    is_main = build_arguments(recipe, output, has_dev=True).process_index == 0
    with locked(output) if is_main else warnings.catch_warnings(action="ignore", category=BartNerWarning):
        yield


def refuse_earlier_run(output: Path, *, resuming: bool = False, gets_model: bool = True) -> None:
    """Also refuses a user's own files under the names that a model's have, such as settings.py.

    With `resuming`, checkpoints do not count: none was whole, so the run was killed in its first save.
    """
    finished = any((output / name).exists() for name in ("config.json", METRICS))
    if finished and resuming:
        raise BartNerError(f"{output} holds an earlier run but no checkpoint to resume: pass --overwrite to replace it")
    if finished or (numbered(output, "checkpoint") and not resuming):
        raise BartNerError(
            f"{output} holds an earlier run: pass --resume_from_checkpoint to carry on, or --overwrite to replace it"
        )
    if gets_model and (taken := sorted(name for name in MODEL_FILES if (output / name).exists())):
        raise BartNerError(
            f"{output} holds {listed(taken)}, which the model would replace: choose another folder, or pass --overwrite"
        )


@contextmanager
def locked(output: Path) -> Iterator[None]:
    """The system frees the lock if the process dies. A run that writes nothing leaves no folder."""
    new_folders = list(takewhile(lambda folder: not folder.exists(), (output, *output.parents)))
    path = output / ".training.lock"
    output.mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(path).acquire(blocking=False)
    except Timeout:
        raise BartNerError(f"another training is writing {output}: wait for it, or choose another --output") from None
    with lock:
        try:
            yield
        finally:
            with suppress(OSError):
                path.unlink()
                for folder in new_folders:
                    folder.rmdir()


@contextmanager
def saving(what: str, advice: str) -> Iterator[None]:
    """One message for a failed write. torch, safetensors and tokenizers each raise a class of their own for it."""
    try:
        yield
    except Exception as error:
        cause = str(error).strip().partition("\n")[0]
        raise BartNerError(f"{what} could not be saved; is the disk full? ({cause}) {advice}") from error
