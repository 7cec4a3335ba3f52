"""Most tests share one model that has everything, open labels included, since each conversion takes a while."""

import json
import subprocess
import sys

import pytest
from huggingface_hub import constants
from onnxscript import ir

from bartner_hf import BartNerError, load_pipeline
from tests import tiny
from tests.open.conftest import ner, recipe, run  # noqa: F401

pytestmark = pytest.mark.slow

TEXTS = [
    "knee pain in Oslo",
    "left pain and swelling",
    "",
    "Off to Bern. " * 80,
    "Nothing happened.",
    "\U0001f600 Oslo",
]
LABELS = ["finding", "place", "city"]
WITHOUT_TORCH = "import sys; sys.modules.update(dict.fromkeys(['torch', 'transformers', 'bartner_hf', 'pydantic']))\n"


@pytest.fixture(scope="module", autouse=True)
def own_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(constants, "HF_ASSETS_CACHE", str(tmp_path_factory.mktemp("assets")))
        yield


def about(results, tolerance):
    return [[each | {"score": pytest.approx(each["score"], abs=tolerance)} for each in own] for own in results]


def test_fp32_finds_what_torch_finds_and_converts_once(run, ner, capsys, monkeypatch):  # noqa: F811
    monkeypatch.setenv("OMP_NUM_THREADS", "2")  # so that batches run side by side
    onnx = load_pipeline(run, backend="onnx")
    for options in (
        {"labels": LABELS},
        {"batch_size": 1},
        {"labels": ["city", "place"], "nested": False, "threshold": 0.1},
    ):
        assert onnx(TEXTS, **options) == about(ner(TEXTS, **options), 1e-4)
    assert any(len(each["spans"]) > 1 for each in onnx(TEXTS[1], labels=LABELS))
    with pytest.raises(BartNerError, match="need the torch backend"):
        onnx("Oslo", num_beams=2)
    capsys.readouterr()
    assert load_pipeline(run, backend="onnx").model.folder == onnx.model.folder
    assert "converted" not in capsys.readouterr().err


def test_int8_is_close_and_no_text_changes_its_neighbours(run, ner):  # noqa: F811
    int8 = load_pipeline(run, backend="onnx", quantize="int8", labels=LABELS)
    for graph in ("draft.onnx", "verify.onnx"):
        assert b"MatMulIntegerToFloat" in (int8.model.folder / graph).read_bytes()
    assert int8(TEXTS) == about(map(int8, TEXTS), 2e-3)
    assert int8(TEXTS[:2]) == about(ner(TEXTS[:2], labels=LABELS), 0.05)


def test_an_encoder_with_rotary_positions_and_local_attention(tmp_path):
    encoder = tiny.save_encoder(tmp_path / "encoder", "modernbert", num_hidden_layers=2, local_attention=8)
    model, processor = tiny.untrained_over(encoder, least_verified=0.02)
    model.head.span_scorer.outer.bias.data.fill_(5)
    for part in (model, processor):
        part.save_pretrained(saved := tmp_path / "saved")
    texts = ["Oslo", "knee pain in Oslo and in Bern, and some swelling"]  # some of the first's padding sees no word
    expected = load_pipeline(saved)(texts)
    assert all(expected)
    assert load_pipeline(saved, backend="onnx")(texts) == about(expected, 1e-4)


@pytest.mark.network
def test_the_small_starter_runs_its_draft_alone_and_is_close_in_int8():
    texts = ["Angela Merkel met Japanese managers of Toyota in Berlin.", "OSLO 2019-03-14", "", "so it rained " * 40]
    expected, int8 = (
        load_pipeline("conll03-small")(texts),
        load_pipeline("conll03-small", backend="onnx", quantize="int8"),
    )
    assert list(map(len, expected)) == [4, 1, 0, 0]
    assert int8(texts) == about(expected, 0.02) and int8(texts) == about(map(int8, texts), 2e-3)
    assert not (int8.model.folder / "verify.onnx").exists()
    nodes = ir.load(int8.model.folder / "draft.onnx").graph
    around = {each.op_type for n in nodes if n.op_type == "Attention" for each in (*n.predecessors(), *n.successors())}
    assert "Split" in around and "Reshape" not in around


def test_an_exported_folder_needs_no_torch(bartner, run, ner, tmp_path):  # noqa: F811
    assert bartner("export", run, "--output", tmp_path).status == 0
    script = f"{WITHOUT_TORCH}import runpy; runpy.run_path('tag.py', run_name='__main__')"
    lines = json.dumps({"id": 7, "text": TEXTS[0]}) + "\n"
    command = [sys.executable, "-c", script, "--labels", "finding"]
    done = subprocess.run(command, input=lines, cwd=tmp_path, capture_output=True, text=True, check=True)
    row = json.loads(done.stdout)
    assert (row["id"], [each["spans"] for each in row["entities"]]) == (7, [[[0, 9]]])
    failed = subprocess.run(command, input=f"{lines}{{", cwd=tmp_path, capture_output=True, text=True, check=False)
    assert failed.stderr.startswith("error: standard input:2: not JSON")
    assert load_pipeline(tmp_path)(TEXTS) == about(ner(TEXTS), 1e-4)
    assert "is not empty" in bartner("export", run, "--output", tmp_path).err


def test_a_model_that_can_only_search_is_told_so(bartner, checkpoint):
    outcome = bartner("tag", "--model", checkpoint, "--backend", "onnx", "Oslo")
    assert (outcome.status, "can only search" in outcome.err) == (1, True)
