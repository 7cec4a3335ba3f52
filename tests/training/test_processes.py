"""Training on two CPU processes, started the way users start them."""

import json
import os
import signal
import socket
import subprocess
import sys
import time

import psutil
import pytest
import torch
from safetensors.torch import load_file

from bartner_hf.corpora import write_documents
from tests import tiny

pytestmark = pytest.mark.slow

# An odd number of windows, so that the processes' last batches are filled with repeats.
DEV = [*tiny.DOCUMENTS, *(tiny.annotate(f"We met in {place} today.", ("Place", place)) for place in tiny.PLACES[:5])]

# `bartner`, with a note of each file that this process opens for writing, renames or removes.
WATCHED = """
import os, sys
from bartner_hf.cli.main import main

log = open(f"touched-{os.environ['RANK']}.txt", "a", buffering=1)

def note(event, details):
    if event in ("os.rename", "os.remove", "shutil.copyfile") or (event == "open" and details[2] & os.O_WRONLY):
        print(details[0], file=log)

sys.addaudithook(note)
main()
"""

# Each ends in the flag that takes a port.
TORCHRUN = "torch.distributed.run --nproc_per_node 2 --master_addr 127.0.0.1 --master_port"
ACCELERATE = "accelerate.commands.launch --multi_gpu --num_processes 2 --main_process_ip 127.0.0.1 --main_process_port"


def launch(folder, output, *more, launcher=TORCHRUN):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    command = [sys.executable, "-m", *launcher.split(), str(port)]
    command += ["watched.py", "train", "recipe.yaml", "--output", output, "--json", *more]
    environment = os.environ | {"OMP_NUM_THREADS": "1", "GLOO_SOCKET_IFNAME": "lo", "CUDA_VISIBLE_DEVICES": ""}
    with (folder / "errors.txt").open("w") as errors:
        return psutil.Popen(command, cwd=folder, env=environment, stdout=subprocess.PIPE, stderr=errors, text=True)


def finish(folder, process):
    out, _ = process.communicate(timeout=600)
    assert process.returncode == 0, (folder / "errors.txt").read_text()[-3000:]
    return json.loads(out)  # fails if both processes print


@pytest.mark.skipif(sys.platform != "linux", reason="names Linux's loopback interface")
def test_two_processes_score_like_one_write_once_and_resume(bartner, backbone, tmp_path):
    write_documents(tiny.DOCUMENTS, tmp_path / "train.jsonl")
    write_documents(DEV, tmp_path / "dev.jsonl")
    (tmp_path / "watched.py").write_text(WATCHED)
    recipe = {
        "model": str(backbone),
        "train": "train.jsonl",
        "dev": "dev.jsonl",
        "learning_rate": 0.01,
        "max_steps": 90,
    }
    recipe |= {"eval_steps": 15, "per_device_train_batch_size": 2, "per_device_eval_batch_size": 4}
    recipe |= {"pointer_dropout": 0.1, "save_total_limit": 10, "ddp_find_unused_parameters": False}
    (tmp_path / "recipe.yaml").write_text(json.dumps(recipe))

    whole = finish(tmp_path, launch(tmp_path, "whole", launcher=ACCELERATE))
    told = (tmp_path / "errors.txt").read_text()
    assert told.count("in 45 epochs of batches of 4") == 1 and "find_unused_parameters" not in told
    alone = json.loads(bartner("evaluate", tmp_path / "dev.jsonl", "--model", tmp_path / "whole", "--json").out)
    history = json.loads((tmp_path / "whole/metrics.json").read_text())["history"]
    assert 0 < whole["f1"] == alone["f1"] == max(entry.get("eval_f1", 0) for entry in history) < 1
    assert whole["dev"]["right"] + whole["dev"]["missed"] == sum(len(document.entities) for document in DEV)
    assert "whole" in (tmp_path / "touched-0.txt").read_text()
    assert "whole" not in (tmp_path / "touched-1.txt").read_text()

    doomed = launch(tmp_path, "killed")
    while not (tmp_path / "killed/checkpoint-30").exists():
        assert doomed.poll() is None
        time.sleep(0.01)
    for process in [*doomed.children(recursive=True), doomed]:
        process.send_signal(signal.SIGKILL)
    doomed.communicate()
    assert not (tmp_path / "killed/checkpoint-90").exists()
    first_save = (tmp_path / "killed/checkpoint-15/trainer_state.json").stat().st_mtime_ns

    assert finish(tmp_path, launch(tmp_path, "killed", "--resume_from_checkpoint"))["f1"] == whole["f1"]
    assert (tmp_path / "killed/checkpoint-15/trainer_state.json").stat().st_mtime_ns == first_save
    resumed, uninterrupted = (
        load_file(tmp_path / run / "checkpoint-90/model.safetensors") for run in ("killed", "whole")
    )
    torch.testing.assert_close(resumed, uninterrupted, atol=0, rtol=0)
