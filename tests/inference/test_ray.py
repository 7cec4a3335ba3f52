"""On a real local cluster, which all the tests share."""

import json
import subprocess
import sys
from contextlib import suppress

import psutil
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import torch

from bartner_hf.inference.job import Job
from bartner_hf.inference.ray_job import Cluster, ray_cluster
from tests.files.made_documents import drawn, pdf
from tests.inference.bulk_inputs import assert_tagged, found, known, read_lines, records, write_lines

pytestmark = pytest.mark.slow

ray = pytest.importorskip("ray")


@pytest.fixture(scope="module", autouse=True)
def cluster():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("OMP_NUM_THREADS", "1")  # as in this process, for the same last digits
        patch.setenv("RAY_worker_niceness", "0")  # or its workers would wait for all the other tests
        with ray_cluster():
            yield


def processes_of_ray(part):
    """Those that this process started, whose command line has `part`."""
    described = []
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            described += [process] if part in " ".join(process.cmdline()) else []
    return described


def test_the_local_cluster_stays_on_loopback():
    assert [node["NodeManagerAddress"] for node in ray.nodes()] == ["127.0.0.1"]
    servers = processes_of_ray("ray")
    addresses = {each.laddr.ip for server in servers for each in server.net_connections() if each.status == "LISTEN"}
    assert {address.removeprefix("::ffff:") for address in addresses} == {"127.0.0.1"}
    assert not processes_of_ray("dashboard.py")
    assert {raylet.environ()["RAY_USAGE_STATS_ENABLED"] for raylet in processes_of_ray("raylet/raylet")} == {"0"}


def test_two_workers_give_the_bytes_of_one_process_though_one_is_killed(bartner, checkpoint, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rows = records(600)
    write_lines(tmp_path / "in.jsonl", [*rows[:300], "{", *rows[300:], {"text": "", "entities": [1]}])
    command = ("tag", "--model", checkpoint, "--input", "in.jsonl", "--batch-size", 2, "--output")
    assert bartner(*command, "one").status == 3
    killed, workers, add = [], set(), Job.add

    def add_and_kill(job, chunk):
        add(job, chunk)
        workers.update(process.pid for process in processes_of_ray("StepWorker"))
        if not killed and (busy := processes_of_ray("StepWorker.run")):
            busy[0].kill()
            killed.append(job.progress.records)

    monkeypatch.setattr(Job, "add", add_and_kill)
    outcome = bartner(*command, "two", "--ray", "--workers", 2)
    assert (outcome.status, outcome.out) == (3, ""), outcome.err
    assert killed[0] < 600 and len(workers) >= 2
    assert "own entities are replaced" in outcome.err
    for name in ("", ".rejects.jsonl"):
        assert (tmp_path / f"two{name}").read_bytes() == (tmp_path / f"one{name}").read_bytes()
    assert_tagged(read_lines(tmp_path / "two")[:-1], rows)


def test_a_job_on_parquet_carries_on_at_a_clusters_address(bartner, checkpoint, tmp_path, monkeypatch):
    pq.write_table(pa.Table.from_pylist(rows := records(20)), source := tmp_path / "in.parquet")
    output, add = tmp_path / "out.parquet", Job.add
    command = ["tag", "--model", checkpoint, "--input", source, "--output", output, "--batch-size", "2"]
    monkeypatch.setattr(Job, "add", lambda *arguments: (add(*arguments), sys.exit(9)))
    assert bartner(*command).status == 9
    address = ray.get_runtime_context().gcs_address
    again = [sys.executable, "-m", "bartner_hf", *command, f"--ray={address}", "--workers", "1"]
    done = subprocess.run(again, capture_output=True, text=True, timeout=900)
    assert (done.returncode, done.stdout) == (0, ""), done.stderr
    assert "carrying on after 8" in done.stderr and "20 document(s) tagged" in done.stderr
    assert_tagged(pq.read_table(output).to_pylist(), rows)


def test_documents_keep_their_places_on_a_worker(bartner, checkpoint, tmp_path):
    (folder := tmp_path / "in").mkdir()
    (folder / "a.pdf").write_bytes(pdf(drawn((50, 700, "Nothing happened.")), drawn((50, 700, "We met in Oslo."))))
    (folder / "b.pdf").write_bytes(b"%PDF-1.4 cut short")
    outcome = bartner("tag", "--model", checkpoint, "--input", folder, "--ray", "--workers", 1)
    [entity] = json.loads(outcome.out)["entities"]
    assert (outcome.status, entity["text"], entity["page"]) == (3, "Oslo", 2)


def test_the_class_is_a_step_of_ones_own_pipeline(checkpoint, tmp_path):
    from bartner_hf.inference.ray_data import RayTagger

    texts = ["Nothing happened.", None, "We met in Oslo.", "left knee pain, swelling and stiffness"]
    pq.write_table(pa.table({"n": range(4), "body": texts}), tmp_path / "in.parquet")
    ray.data.read_parquet(str(tmp_path / "in.parquet")).map_batches(
        RayTagger,
        fn_constructor_kwargs={"model": str(checkpoint), "text_column": "body"},
        batch_size=1,
        batch_format="pyarrow",
        compute=ray.data.ActorPoolStrategy(size=1),
    ).write_parquet(str(tmp_path / "out"))
    rows = pq.read_table(tmp_path / "out").sort_by("n").to_pylist()
    assert rows.pop(1) == {"n": 1, "body": None, "entities": None, "rejected": '"body" is missing'}
    assert [(found(row["entities"]), row["rejected"]) for row in rows] == [(known(t), None) for t in texts if t]


def test_the_class_takes_each_batch_format(checkpoint):
    from bartner_hf.inference.ray_data import RayTagger

    tagger, table = RayTagger(checkpoint), pa.table({"text": ["Off to Bern", ""]})
    batches = (table, table.to_pandas(), {"text": table["text"].to_numpy()})
    for batch in batches:
        assert [found(each) for each in tagger(batch)["entities"].to_pylist()] == [known("Off to Bern"), []]


@pytest.mark.parametrize(("given", "usable", "device"), [([], True, "cpu"), ([0], False, "cpu"), ([0], True, "cuda")])
def test_a_worker_takes_only_a_gpu_that_it_was_given_and_can_use(checkpoint, monkeypatch, given, usable, device):
    from bartner_hf.inference import ray_data

    monkeypatch.setattr(ray, "get_gpu_ids", lambda: given)
    monkeypatch.setattr(torch.cuda, "is_available", lambda: usable)
    asked, tagger = [], ray_data.Tagger
    monkeypatch.setattr(
        ray_data, "Tagger", lambda *own, device, **_: asked.append(device) or tagger(*own, device="cpu")
    )
    ray_data.RayTagger(checkpoint)
    assert asked == [device]


def test_a_gpu_that_torch_cannot_use_leaves_the_work_to_the_cpus(monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    tagger = Cluster(workers=2)
    assert tagger._pool([{"CPU": 8, "GPU": 1}]) == (2, {"num_cpus": 4, "num_gpus": 0})
