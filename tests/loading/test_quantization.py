import json

import pytest
import torch

from bartner_hf import BartNerError, load_pipeline
from bartner_hf.corpora import write_documents
from bartner_hf.loading.quantization import int8_kernel, sample_inputs
from tests import tiny

TEXTS = [document.text for document in tiny.DOCUMENTS]


def relative_error(inputs, weight, sample):
    bias = torch.randn(len(weight))
    found = int8_kernel(weight.clone(), bias, sample)(inputs)
    return (found - bias - inputs @ weight.T).norm() / (inputs @ weight.T).norm()


def test_outlier_channels_and_outlier_rows_cost_little():
    torch.manual_seed(0)
    sizes = torch.ones(256).index_fill_(0, torch.tensor([3, 77]), 100.0)
    inputs, sample, weight = torch.randn(40, 256) * sizes, torch.randn(200, 256) * sizes, torch.randn(64, 256) / sizes
    assert relative_error(inputs, weight, sample) < 0.02
    kernel = int8_kernel(weight, torch.zeros(64), sample)
    assert torch.equal(kernel(torch.cat([1000 * inputs[:1], inputs]))[1:4], kernel(inputs[:3]))


def test_the_largest_products_do_not_saturate():
    torch.manual_seed(0)
    sample = torch.tensor([[1.0, -1.0] * 32, [-1.0, 1.0] * 32])
    assert relative_error(torch.ones(4, 64), torch.tensor([[1.0] * 64, [-1.0] * 64] * 8), sample) < 0.02


@pytest.mark.parametrize("num_beams", [1, 3])
def test_int8_finds_the_same_entities_in_any_batch(checkpoint, num_beams):
    exact, ner = (load_pipeline(checkpoint, quantize=kind, num_beams=num_beams) for kind in (None, "int8"))
    together = ner(TEXTS)
    assert together != exact(TEXTS)
    for other, tolerance in ((exact(TEXTS), 0.02), (list(map(ner, TEXTS)), 1e-4)):
        assert together == [[e | {"score": pytest.approx(e["score"], abs=tolerance)} for e in own] for own in other]


def test_an_int8_pipeline_saves_the_fp32_model(checkpoint, tmp_path):
    load_pipeline(checkpoint, quantize="int8").save_pretrained(tmp_path)
    assert load_pipeline(tmp_path)(TEXTS) == load_pipeline(checkpoint)(TEXTS)


@pytest.mark.parametrize(
    ("options", "message"),
    [({"quantize": "int4"}, "must be int8"), ({"quantize": "int8", "dtype": torch.bfloat16}, "fp32 model on a CPU")],
)
def test_what_cannot_be_quantised_is_refused(checkpoint, options, message):
    with pytest.raises(BartNerError, match=message):
        load_pipeline(checkpoint, **options)


def test_the_commands(bartner, checkpoint, tmp_path):
    write_documents(tiny.DOCUMENTS, corpus := tmp_path / "corpus.jsonl")
    assert json.loads(bartner("evaluate", corpus, "--model", checkpoint, "--quantize", "int8", "--json").out)["f1"] == 1
    job = ["tag", "--model", checkpoint, "--input", corpus, "--output", tmp_path / "tagged.jsonl"]
    assert bartner(*job, "--quantize", "int8").status == 0
    assert "is not this job's output" in bartner(*job).err

    report = json.loads(bartner("agreement", corpus, "--model", checkpoint, "--limit", 3, "--json").out)
    assert (report["f1"], report["right"], report["documents_compared"], report["documents_changed"]) == (1, 4, 3, 0)
    assert 0 < report["mean_change_of_score"] < 0.02
    assert "documents changed" in bartner("agreement", corpus, "--model", checkpoint).out


@pytest.mark.filterwarnings("ignore::bartner_hf.BartNerWarning")
def test_agreement_notices_disagreement(bartner, backbone, tmp_path):
    for part in tiny.talkative(backbone):
        part.save_pretrained(tmp_path / "undecided")
    (tmp_path / "lines.txt").write_text("\n".join(f"{text} {place}" for text in TEXTS for place in tiny.PLACES))
    done = bartner("agreement", tmp_path / "lines.txt", "--from", "lines", "--model", tmp_path / "undecided", "--json")
    assert json.loads(done.out)["f1"] < 1 <= json.loads(done.out)["documents_changed"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('{"text": "Oslo"}\n{"text": 5}\n', "texts.jsonl:2"),
        ("", "texts.jsonl"),
        ('{"text": "Nothing happened."}\n', "nothing to compare"),
    ],
)
def test_agreement_refuses_what_it_cannot_compare(bartner, checkpoint, tmp_path, content, message):
    (tmp_path / "texts.jsonl").write_text(content)
    done = bartner("agreement", tmp_path / "texts.jsonl", "--model", checkpoint)
    assert done.status == 1 and message in done.err and not done.out


def test_an_encoders_layer_with_huge_inputs_stays_exact(tmp_path):
    model, processor = tiny.untrained_over(tiny.save_encoder(tmp_path))
    layer = model.model.encoder.encoder.layer[0]
    layer.intermediate.dense.bias.data[0] = 5000
    samples = sample_inputs(model, processor)
    assert layer.intermediate.dense in samples and layer.output.dense not in samples
