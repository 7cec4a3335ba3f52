"""The same recipe under several seeds. Every run counts, however it ends."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from statistics import fmean, stdev
from typing import Any

from ..model.errors import BartNerError
from ..starters import ADAPTER
from .folder import METRICS, held, numbered, refuse_earlier_run
from .results import write_metrics
from .run import run_recipe
from .settings import Recipe


def run_seeds(
    recipe: Recipe, output: Path, seeds: Sequence[int], *, overwrite: bool = False, **options: Any
) -> dict[str, Any] | None:
    """Train into `output/seed-N`, and summarise in `output/metrics.json`. The top-level scores are means."""
    if len(seeds) < 2 or len(set(seeds)) < len(seeds):
        raise BartNerError("--seeds takes two or more different seeds; for one, use --seed")
    if (output / "config.json").exists() or (output / ADAPTER).exists():
        raise BartNerError(f"{output} holds the model of a single run: choose another folder for several seeds")
    folders = {seed: output / f"seed-{seed}" for seed in seeds}
    runs: list[Any] = []
    with held(recipe, output, overwrite=overwrite):
        for folder in () if overwrite or recipe.resumes else (*folders.values(), output):
            refuse_earlier_run(folder, gets_model=folder != output)  # now, and not after the seeds before it
        others = {*numbered(output, "seed", "stage", "checkpoint"), output / METRICS} - {folders[seeds[0]]}
        for seed, folder in folders.items():
            own = replace(recipe, arguments=recipe.arguments | {"seed": seed})
            if recipe.stages:  # or a stage's own seed would win
                own = replace(own, stages=[each | {"seed": seed} for each in recipe.stages])
            outdated = list(others) if overwrite and not runs else []
            runs.append(run_recipe(own, folder, overwrite=overwrite, outdated=outdated, **options))
    results = [run for run in runs if run is not None]
    if not results:
        return None
    scored_on = results[0]["split"]
    summary: dict[str, Any] = {"split": scored_on, "seeds": list(seeds)}
    summary["train_seconds_by_seed"] = [run["train_seconds"] for run in results]
    summary |= {name: each for name, each in results[0].items() if name == "dev_before"}
    for split in ("dev", "test"):
        if split in results[0]:
            reports = [run[split] for run in results]
            shapes = {shape: _across([each["shapes"][shape] for each in reports]) for shape in reports[0]["shapes"]}
            summary[split] = _across(reports) | {"shapes": shapes}
    summary = {name: summary[scored_on][name] for name in ("precision", "recall", "f1") if scored_on} | summary
    write_metrics(output, summary)
    # The first seed is the one to publish, as picking the best would flatter. Its metrics say how the others did.
    write_metrics(folders[seeds[0]], results[0] | {"all_seeds": summary})
    return summary


def _across(scores: Sequence[dict[str, Any]]) -> dict[str, Any]:
    means = {name: fmean(each[name] for each in scores) for name in ("precision", "recall", "f1")}
    by_seed = [each["f1"] for each in scores]
    return means | {"f1_stdev": stdev(by_seed), "f1_by_seed": by_seed}
