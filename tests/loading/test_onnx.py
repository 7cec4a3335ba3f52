"""The graphs are written by hand, so each kind of model is compared with torch."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from bartner_hf import BartNerError, load_pipeline
from bartner_hf.loading.onnx.sessions import usable_cores
from bartner_hf.loading.pipelines import fingerprint_of
from tests.open.conftest import ner, recipe, run  # noqa: F401

TEXTS = [
    "knee pain in Oslo",
    "left pain and swelling",
    "",
    "Off to Bern. " * 40,
    "Nothing happened, and so on and on for a great many words, which all come after the first of them",
    "\U0001f600 OSLO",
]
LABELS = ["finding", "place", "city"]
WITHOUT_TORCH = "import sys; sys.modules.update(dict.fromkeys(['torch', 'transformers', 'bartner_hf', 'pydantic']))\n"
GIVEN = [("Finding", [[0, 3], [7, 9]]), ("Place", [[4, 6]]), ("unknown", [[14, 22]])]
KINDS = {
    "bart": {"feed_encoder_state": True, "longest_run": 20},
    "mbart": {"pointer_mlp": False, "backbone": {"scale_embedding": True, "activation_function": "relu"}},
    "bert": {"see_case": True, "label_encoder": "bert"},
    "roberta": {"label_encoder": "mpnet", "backbone": {"num_hidden_layers": 2}},
    "xlm-roberta": {"label_encoder": "xlm-roberta", "see_case": True},
    "camembert": {"verifier_share": 0.0, "pointer_alpha": 1},
    "mpnet": {},
}


def about(results, tolerance):
    return [[each | {"score": pytest.approx(each["score"], abs=tolerance)} for each in own] for own in results]


@pytest.mark.parametrize("kind", KINDS)
def test_a_graph_finds_what_torch_finds(save_guesser, kind):
    model = save_guesser(kind, **KINDS[kind])
    onnx, torch = (load_pipeline(model, backend=backend) for backend in ("onnx", "torch"))
    expected = torch(TEXTS)
    assert sum(map(len, expected)) > 10
    assert onnx(TEXTS) == about(expected, 2e-5)
    assert fingerprint_of(onnx) == fingerprint_of(torch)


@pytest.mark.parametrize("kind", ["bart", "bert"], ids=["closed", "open"])
def test_attributes_and_relations_are_as_in_torch(save_guesser, kind):
    model = save_guesser(kind, answers=True, **KINDS[kind])
    onnx, torch = (load_pipeline(model, backend=backend) for backend in ("auto", "torch"))
    given = [{"entity_group": label, "spans": spans} for label, spans in GIVEN]
    for text, options in ((TEXTS[:3], {}), ([TEXTS[1], TEXTS[3]], {"entities": [given, given]})):
        expected = torch(text, **options)
        entities = [each for own in expected for each in own]
        assert any(each["relations"] for each in entities) and any(each["attributes"]["grade"] for each in entities)
        near = json.loads(json.dumps(expected), parse_float=lambda number: pytest.approx(float(number), abs=1e-4))
        assert onnx(text, **options) == near
    assert "_torch" not in vars(onnx)


@pytest.mark.slow
def test_any_other_encoder_is_traced(save_guesser):
    model = save_guesser("modernbert", backbone={"num_hidden_layers": 2, "local_attention": 8})
    texts = ["Oslo", "knee pain in Oslo and in Bern, and some swelling"]  # some of the first's padding sees no word
    expected = load_pipeline(model, backend="torch")(texts)
    assert all(expected)
    assert load_pipeline(model, backend="onnx")(texts) == about(expected, 1e-4)


@pytest.mark.slow
def test_options_and_gaps_are_as_in_torch(run, monkeypatch):  # noqa: F811
    monkeypatch.setenv("OMP_NUM_THREADS", "2")  # so that batches run side by side
    onnx, torch = (load_pipeline(run, backend=backend) for backend in ("onnx", "torch"))
    for options in ({"labels": LABELS}, {"batch_size": 1}, {"labels": LABELS[1:], "nested": False, "threshold": 0.1}):
        assert onnx(TEXTS, **options) == about(torch(TEXTS, **options), 1e-4)
    assert any(len(each["spans"]) > 1 for each in onnx(TEXTS[1], labels=LABELS))
    with pytest.raises(BartNerError, match="need the torch backend"):
        onnx("Oslo", num_beams=2)


@pytest.mark.slow
def test_int8_is_close_and_no_text_changes_its_neighbours(run, ner):  # noqa: F811
    int8 = load_pipeline(run, backend="onnx", quantize="int8", labels=LABELS)
    for graph in ("draft.onnx", "verify.onnx"):
        assert b"MatMulIntegerToFloat" in (int8.model.folder / graph).read_bytes()
    assert int8(TEXTS) == about(map(int8, TEXTS), 2e-3)
    assert int8(TEXTS[:2]) == about(ner(TEXTS[:2], labels=LABELS), 0.05)


@pytest.mark.network
def test_a_starter_is_in_int8_unless_told_otherwise():
    texts = ["Angela Merkel met Japanese managers of Toyota in Berlin.", "OSLO 2019-03-14", "", "so it rained " * 40]
    expected, int8 = load_pipeline("conll03-small", backend="torch")(texts), load_pipeline("conll03-small")
    assert list(map(len, expected)) == [4, 1, 0, 0]
    assert int8(texts) == about(expected, 0.02)
    assert int8(texts) != about(expected, 1e-5) == load_pipeline("conll03-small", quantize=None)(texts)
    assert int8(texts) == about(map(int8, texts), 2e-3)


@pytest.mark.slow
def test_an_exported_folder_needs_no_torch(bartner, run, ner, tmp_path):  # noqa: F811
    assert bartner("export", run, "--output", tmp_path).status == 0
    script = f"{WITHOUT_TORCH}import runpy; runpy.run_path('tag.py', run_name='__main__')"
    script += "; import os; print(os.environ['ORT_DISABLE_TELEMETRY'], file=sys.stderr)"
    environment = {name: value for name, value in os.environ.items() if name != "ORT_DISABLE_TELEMETRY"}

    def tag(lines, *flags):
        command = [sys.executable, "-c", script, *flags]
        return subprocess.run(command, input=lines, cwd=tmp_path, env=environment, capture_output=True, text=True)

    line = json.dumps({"id": 7, "text": TEXTS[0], "entities": [{"label": "old", "spans": [[0, 4]]}]}) + "\n"
    done = tag(line, "--labels", "finding", "--labels", "town=city", "--no-nested", "--threshold", "0.1")
    row = json.loads(done.stdout)
    assert [(each["label"], each["text"]) for each in row["entities"]] == [("finding", "knee pain"), ("town", "Oslo")]
    assert (row["id"], done.stderr) == (7, "1\n")
    assert tag(f"{line}{{").stderr.startswith("error: standard input:2: not JSON")
    refused = tag('{"text": "Oslo", "entities": "Acme, Oslo"}')
    assert not refused.stdout and refused.stderr.startswith('error: standard input:1: its "entities" holds something')
    assert load_pipeline(tmp_path)(TEXTS) == about(ner(TEXTS), 1e-4)
    assert "is not empty" in bartner("export", run, "--output", tmp_path).err


def test_a_model_that_can_only_search_is_told_so(bartner, checkpoint):
    outcome = bartner("tag", "--model", checkpoint, "--backend", "onnx", "Oslo")
    assert (outcome.status, "can only search" in outcome.err) == (1, True)


def test_a_damaged_export_is_named(bartner, guesser, tmp_path):
    shutil.copytree(load_pipeline(guesser, backend="onnx").model.folder, tmp_path / "copy")
    (tmp_path / "copy/draft.onnx").write_bytes(b"cut short")
    assert "draft.onnx: damaged or incomplete" in bartner("tag", "--model", tmp_path / "copy", "Oslo").err


@pytest.mark.parametrize(
    ("files", "cores"),
    [
        ({}, 6),
        ({"cpu.max": "max 100000\n"}, 6),
        ({"cpu.max": "150000 100000\n"}, 2),
        ({"jobs/cpu.max": "300000 100000\n", "jobs/mine/cpu.max": "max 100000\n"}, 3),
        ({"cpu/cpu.cfs_quota_us": "50000\n", "cpu/cpu.cfs_period_us": "100000\n"}, 1),
        ({"cpu/cpu.cfs_quota_us": "-1\n", "cpu/cpu.cfs_period_us": "100000\n"}, 6),
    ],
)
def test_threads_follow_the_affinity_and_the_quota(files, cores, tmp_path, monkeypatch):
    monkeypatch.delenv("OMP_NUM_THREADS")
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(6), raising=False)
    files = {f"sys/fs/cgroup/{name}": text for name, text in files.items()} | {"proc/self/cgroup": "0::/jobs/mine\n"}
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    assert usable_cores(tmp_path) == cores
    monkeypatch.setenv("OMP_NUM_THREADS", "4")
    assert usable_cores(tmp_path) == 4
