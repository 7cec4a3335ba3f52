"""How `stored/` was made: by the code of the first release, commit 118d3d8, on model-labelled sentences.

    git worktree add ../release 118d3d8
    PYTHONPATH=../release python tests/release/make_stored.py NEW_FOLDER

`stored/` stands for what users have on their disks, so it is never made again or edited. A later release adds its own.
"""

import json
import multiprocessing
import os
import random
import shutil
import signal
import sys
from datetime import date
from itertools import count
from pathlib import Path

# An adapter names a folder by its absolute path, so the backbone gets a Hub id, in a cache of its own.
os.environ |= {"HF_HUB_CACHE": "hub", "HF_HUB_OFFLINE": "1", "OMP_NUM_THREADS": "1"}

import pyarrow.parquet
import yaml

from bartner_hf import load_pipeline
from bartner_hf.cli.main import main
from bartner_hf.corpora import write_documents
from tests import tiny

COMMON = {"model": "example/tiny-bart", "train": "corpus.jsonl", "dev_fraction": 0, "learning_rate": 0.01}
COMMON |= {"feed_encoder_state": True, "monotonic_pointers": True, "span_scorer": True, "save_strategy": "no"}
COMMON |= {"newline_ends_sentence": True, "window_size": 48, "window_overlap": 12}
RECIPES = {
    # Both stop early, so that the decoder and the span scorer disagree and the vote decides.
    "checkpoint": {"max_steps": 70, "pointer_dropout": 0.0},
    "adapter": {"max_steps": 150, "pointer_dropout": 0.0, "lora_rank": 2, "num_beams": 2, "threshold": 0.4},
    "recipe": {"max_steps": 4, "logging_steps": 1, "labels": {"Finding": "pain", "Part": None, "Place": "Oslo"}}
    | {"representation": "span", "decoder_layers": 1, "pointer_alpha": 0.7, "pointer_mlp": False, "dropout": 0.1}
    | {"discontinuous_repeats": 1, "fold_capitals": True, "freeze_embeddings": True, "max_grad_value": 5, "seed": 3}
    | {"per_device_train_batch_size": 4, "expected_counts": {"train": {"records": 8, "entities": 14}}},
}
JOBS = {
    "jsonl": "--model checkpoint --input inputs/notes.jsonl",
    "adapter": "--model adapter.safetensors --input inputs/notes.jsonl --threshold 0.5 --num-beams 3",
    "csv": "--model checkpoint --input inputs/notes.csv --text-column body --id-column note --encoding cp1252",
    "parquet": "--model checkpoint --input inputs/notes.parquet",
    "folder": "--model checkpoint --input inputs/notes",
    "lines": "--model checkpoint --input inputs/lines.txt --from lines --max-characters 36",
    "conll": "--model checkpoint --input inputs/notes.conll",
}


def bartner(command):
    try:
        main(command.split())
    except SystemExit as stop:
        assert stop.code in (0, 3)


def save_json(value, path):
    Path(path).write_text(json.dumps(value, ensure_ascii=False) + "\n", encoding="utf-8")


def train():
    cache = Path("hub/models--example--tiny-bart")
    sizes = {"encoder_layers": 1, "encoder_ffn_dim": 32, "decoder_ffn_dim": 32, "max_position_embeddings": 128}
    tiny.save_backbone(cache / "snapshots" / ("0" * 40), d_model=16, init_std=0.2, **sizes)
    (cache / "refs").mkdir()
    (cache / "refs/main").write_text("0" * 40)
    write_documents(tiny.DOCUMENTS, "corpus.jsonl")
    for name, settings in RECIPES.items():
        Path("given.yaml").write_text(yaml.safe_dump(COMMON | settings))
        bartner(f"train given.yaml --output runs/{name}")
    bartner("publish runs/checkpoint --output checkpoint")
    shutil.copy("runs/adapter/adapter.safetensors", ".")
    shutil.copy("runs/recipe/recipe.yaml", ".")
    history = json.loads(Path("runs/recipe/metrics.json").read_text())["history"]
    save_json([step["loss"] for step in history if "loss" in step], "recipe_losses.json")
    shutil.rmtree("runs")
    Path("given.yaml").unlink()


def tag():
    texts = [document.text for document in tiny.DOCUMENTS]
    words, draw = " ".join(texts).split(), random.Random(0)
    texts += [" ".join(draw.sample(words, 5)) for _ in range(12)]
    texts += [" ".join(words).replace(".", ""), "Zoë 🙂 met\r\nin Oslo. OFF TO BERN", ""]
    save_json(texts, "texts.json")
    for model in ("checkpoint", "adapter.safetensors"):
        save_json(load_pipeline(model)(texts), f"{Path(model).stem}_entities.json")


def write_inputs():
    texts = [document.text for document in tiny.DOCUMENTS]
    rows = [
        {"ward": "Zoë 🙂", "text": texts[0], "id": "a", "meta": {"z": 1.5, "a": [None, True]}},
        {"text": texts[2], "zone": 1, "age": float("nan"), "words": 7},
        {"id": "no text"},
        {"entities": [{"label": "Old", "spans": [[0, 3]]}], "b": 2, "ID": 7, "Text": texts[5], "a": 1},
        {"words": [[0, 3], [4, 6], [7, 11]], "document": "d", "text": texts[4], "id": "e"},
        {"text": texts[6], "id": "f", "ward": "B"},
        {"zone": 2, "text": texts[7]},
    ]
    Path("inputs/notes/sub").mkdir(parents=True)
    Path("inputs/notes.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    cells = "".join(f'Zoë;"{text}";n{n}\r\n' for n, text in enumerate(texts[:6]))
    Path("inputs/notes.csv").write_bytes(f"ward;body;note\r\n{cells}".encode("cp1252"))
    columns = {"day": [date(2020, 1, n + 1) for n in range(6)], "text": texts[:6], "raw": [b"\xff"] * 6, "id": range(6)}
    pyarrow.parquet.write_table(pyarrow.table(columns), "inputs/notes.parquet")
    for name, text in zip(("a", "b", "c", "sub/d", "sub/e"), texts, strict=False):
        Path(f"inputs/notes/{name}.txt").write_bytes(f"{text}\r\n".encode())
    Path("inputs/lines.txt").write_text("\n".join([texts[0], "", texts[5], *texts[2:5]]) + "\n")
    sentences = [f"Off O\nto O\n{place} B-Place\n\n" for place in tiny.PLACES[:6]]
    Path("inputs/notes.conll").write_text("".join(["-DOCSTART- O\n\n", *sentences]))


def tag_until_killed(command):
    """Dies just before its third progress file takes effect: one chunk is counted, and a second only written."""
    renames = count(1)

    def hook(event, _):
        if event == "os.rename" and next(renames) == 3:
            os.kill(os.getpid(), signal.SIGKILL)

    sys.addaudithook(hook)
    bartner(command)


def stop_jobs():
    commands = {name: f"tag {options} --batch-size 1 --output jobs/{name}" for name, options in JOBS.items()}
    save_json(commands, "jobs.json")
    for command in commands.values():
        bartner(command)
    Path("jobs").rename("finished_jobs")
    for command in commands.values():
        process = multiprocessing.get_context("fork").Process(target=tag_until_killed, args=[command])
        process.start()
        process.join()
        assert process.exitcode == -signal.SIGKILL


if __name__ == "__main__":
    Path(sys.argv[1]).mkdir()
    os.chdir(sys.argv[1])
    train()
    tag()
    write_inputs()
    stop_jobs()
    # It holds a copy of that release's code, which no formatter or renaming may touch.
    shutil.make_archive("checkpoint", "zip", base_dir="checkpoint")
    shutil.rmtree("checkpoint")
