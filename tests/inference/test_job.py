"""Jobs that are really killed. Each is a fork, which spares it the import of torch."""

import io
import json
import multiprocessing
import os
import resource
import shutil
import signal
import sys
import time
from itertools import count

import pytest

from bartner_hf.cli.main import main
from bartner_hf.loading.checkpoints import load_checkpoint
from tests.flags import with_flags
from tests.inference.bulk_inputs import assert_tagged, read_lines, records, write_lines

pytestmark = pytest.mark.slow

ROWS = records(10)
PATIENCE_SECONDS = 300


@pytest.fixture
def command(checkpoint, tmp_path, monkeypatch):
    """A job of three chunks of four records, with a bad one in each of the first two."""
    monkeypatch.chdir(tmp_path)
    write_lines(tmp_path / "in.jsonl", [*ROWS[:2], "{", *ROWS[2:5], "[]", *ROWS[5:]])
    return ["tag", "--model", str(checkpoint), "--input", "in.jsonl", "--output", "job/out", "--batch-size", "1"]


def start(command, prepare):
    def run():
        prepare()
        main(command)

    process = multiprocessing.get_context("fork").Process(target=run, daemon=True)
    process.start()
    return process


def status_of(process):
    process.join(PATIENCE_SECONDS)
    return process.exitcode


def kill_before(step, events=("open", "os.rename", "os.remove", "os.mkdir", "os.rmdir")):
    """Makes the process send itself SIGKILL just before its `step`th change to the job's folder."""
    steps = count(1)

    def hook(event, arguments):
        is_change = event in events and (event != "open" or arguments[2] & (os.O_WRONLY | os.O_RDWR))
        if is_change and "/job/" in str(arguments[0]) and next(steps) == step:
            os.kill(os.getpid(), signal.SIGKILL)

    return lambda: sys.addaudithook(hook)


def kill_part_way(command):
    """Leaves one chunk counted, and a second written but not counted."""
    assert status_of(start(command, kill_before(3, ["os.rename"]))) == -signal.SIGKILL


def contents(folder):
    files = (file for file in folder.rglob("*") if file.is_file() and ".out.job" not in file.parts)
    return {str(file.relative_to(folder)): file.read_bytes() for file in files}


def assert_complete(tmp_path):
    assert_tagged(read_lines(tmp_path / "job/out"), ROWS)
    assert [reject["line"] for reject in read_lines(tmp_path / "job/out.rejects.jsonl")] == [3, 7]
    assert contents(tmp_path / "job").keys() == {"out", "out.rejects.jsonl"}


@pytest.mark.parametrize(("options", "stride"), [([], 1), (["--to", "brat"], 3)])
def test_killed_before_any_step_the_same_command_gives_the_same_bytes(bartner, command, tmp_path, options, stride):
    command += options
    assert bartner(*command).status == 3
    expected = contents(tmp_path / "job")
    for step in count(1, stride):
        shutil.rmtree(tmp_path / "job")
        if (status := status_of(start(command, kill_before(step)))) != -signal.SIGKILL:
            break
        if (tmp_path / "job/out").exists():
            assert contents(tmp_path / "job").items() >= expected.items()
        outcome = bartner(*command)
        assert (outcome.status, contents(tmp_path / "job")) == (3, expected), (step, outcome.err)
        assert "10 document(s) tagged, 15 entities, 2 rejected" in outcome.err
    assert status == 3 and step > 20


@pytest.mark.parametrize("options", [[], ["--overwrite"], ["--batch-size", "7"]])
def test_a_job_carries_on_from_its_last_chunk(bartner, command, tmp_path, options):
    kill_part_way(command)
    assert "carrying on after 3 document(s)" in bartner(*with_flags(command, *options)).err
    assert_complete(tmp_path)


@pytest.mark.parametrize("room", [100, 700, 1300])
def test_a_full_disk_stops_the_job_until_there_is_room(bartner, command, tmp_path, room):
    receiver, sender = os.pipe()

    def fill_disk():
        sys.stderr = os.fdopen(sender, "w", buffering=1)
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    assert status_of(start(command, fill_disk)) == 1
    assert b"once there is room, the same command carries on" in os.read(receiver, 10_000)
    assert not (tmp_path / "job/out").exists()
    assert ("carrying on" in bartner(*command).err) == (room > 100)
    assert_complete(tmp_path)


def test_a_job_on_a_pipe_keeps_others_out_and_checks_the_pipe_when_it_carries_on(
    bartner, command, tmp_path, monkeypatch
):
    rows = [row | {"padding": "x" * 3000} for row in ROWS]
    content = write_lines(tmp_path / "in.jsonl", rows).read_bytes()
    command[command.index("in.jsonl")] = "-"

    def run(given):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(given)))
        return bartner(*command)

    receiver, sender = os.pipe()
    process = start(command, lambda: setattr(sys, "stdin", os.fdopen(receiver)))
    os.write(sender, content)
    progress, deadline = tmp_path / "job/.out.job/progress.json", time.monotonic() + PATIENCE_SECONDS
    while not (progress.exists() and json.loads(progress.read_text())["records"] == 8):
        assert process.is_alive() and time.monotonic() < deadline
        time.sleep(0.02)
    assert run(content).err == "error: another job is writing job/out\n"
    process.kill()
    assert status_of(process) == -signal.SIGKILL

    assert "the input changed" in run(content.replace(b"Oslo", b"Rome")).err
    assert "the input changed" in run(content[:5000]).err
    assert "carrying on after 8" in run(content).err
    assert "already complete" in run(content).err
    assert "is from another input" in run(content * 2).err
    assert_tagged(read_lines(tmp_path / "job/out"), rows)


def other_input(folder, checkpoint):
    (folder / "in.jsonl").write_text((folder / "in.jsonl").read_text().replace('"d9"', '"e9"'))
    return []


def other_weights(folder, checkpoint):
    model, processor = load_checkpoint(checkpoint)
    next(model.parameters()).data[5] += 1e-6
    for part in (model, processor):
        part.save_pretrained(folder / "model")
    return ["--model", "model"]


def shorter_partial(folder, checkpoint):
    os.truncate(folder / "job/out.partial", 10)
    return []


def progress_file_with(content):
    def change(folder, checkpoint):
        (folder / "job/.out.job/progress.json").write_text(content)
        return []

    return change


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (other_input, "these changed: the input;"),
        (other_weights, "these changed: the model;"),
        (lambda *_: ["--threshold", "0.1"], "these changed: --threshold;"),
        (shorter_partial, "out.partial has been cut short"),
        (progress_file_with('{"format": 3}'), "has format 3, which needs a newer bartner_hf"),
        (progress_file_with('{"format": 1, "sett'), "progress.json is damaged"),
    ],
)
def test_a_changed_job_is_refused_until_told_to_start_again(bartner, command, checkpoint, tmp_path, change, message):
    kill_part_way(command)
    command = with_flags(command, *change(tmp_path, checkpoint))
    before = contents(tmp_path / "job")
    outcome = bartner(*command)
    assert outcome.status == 1 and message in outcome.err
    assert contents(tmp_path / "job") == before
    assert "carrying on" not in bartner(*command, "--overwrite").err
    assert [row["n"] for row in read_lines(tmp_path / "job/out")] == list(range(10))


def test_a_moved_model_and_a_touched_input_are_no_change(bartner, command, checkpoint, tmp_path):
    kill_part_way(command)
    os.utime("in.jsonl", (0, 0))
    assert (
        "carrying on" in bartner(*with_flags(command, "--model", shutil.copytree(checkpoint, tmp_path / "moved"))).err
    )


def test_a_progress_file_of_format_1_opens(bartner, command, tmp_path):
    kill_part_way(command)
    path = tmp_path / "job/.out.job/progress.json"
    now = json.loads(path.read_text())
    settings = {"the input": "136a5dadf535436916f0e2f5e1c81bfc1ee6f9ca2670face853865290b462265", "--threshold": 0.0}
    settings |= {"--max-characters": 1000000, "the model": now["settings"]["the model"]}
    stored = {"format": 1, "settings": settings, "records": 4, "checksum": 936849356, "entities": 4, "rejected": 1}
    stored |= {name: now[name] for name in ("tagged_bytes", "rejects_bytes")}
    path.write_text(json.dumps(stored | {"output": "", "output_format": "", "finished": False}))
    assert "carrying on after 3" in bartner(*command).err
    assert_complete(tmp_path)


@pytest.mark.parametrize("name", ["out", "out.partial", "out.rejects.jsonl"])
def test_other_files_are_not_replaced_unless_told(bartner, command, tmp_path, name):
    (tmp_path / "job").mkdir()
    (tmp_path / "job" / name).write_text("mine")
    assert f"{name} exists and is not this job's output" in bartner(*command).err
    assert [(file.name, file.read_text()) for file in (tmp_path / "job").iterdir()] == [(name, "mine")]
    bartner(*command, "--overwrite")
    assert_complete(tmp_path)


def test_a_finished_job_is_not_run_again_and_its_edited_output_is_safe(bartner, command, tmp_path):
    bartner(*command)
    outcome = bartner(*command)
    assert outcome.status == 3 and "already complete" in outcome.err
    assert bartner(*command, "--threshold", 0.5).status == 1
    assert "already complete" not in bartner(*command, "--overwrite").err
    (tmp_path / "job/out").write_text("edited")
    assert bartner(*command).status == 1 and (tmp_path / "job/out").read_text() == "edited"
    (tmp_path / "job/out").unlink()
    bartner(*command)
    assert_complete(tmp_path)
