import pytest

from bartner_hf import load_pipeline
from bartner_hf.cli.main import main
from bartner_hf.corpora import write_documents
from tests import tiny

# Each corpus is labelled for its own labels alone: the first leaves "Oslo" unmarked, and the second "knee".
CORPORA = {
    "clinic.jsonl": [
        tiny.annotate("knee pain in Oslo", ("finding", "knee pain")),
        tiny.annotate("left pain and swelling", ("finding", "left pain"), ("finding", "left", "swelling")),
        tiny.annotate("Nothing happened."),
    ],
    "travel.jsonl": [
        tiny.annotate("knee pain in Oslo", ("place", "Oslo"), ("city", "Oslo")),
        tiny.annotate("Off to Bern", ("place", "Bern")),
    ],
}


@pytest.fixture(scope="session")
def recipe(tmp_path_factory):
    folder = tmp_path_factory.mktemp("open")
    for name, documents in CORPORA.items():
        write_documents(documents, folder / "corpora" / name)
    (folder / "open.yaml").write_text(
        f"""
model: {tiny.save_encoder(folder / "encoder", hidden_dropout_prob=0.0)}
label_encoder: {tiny.save_encoder(folder / "reader", "bert", hidden_size=48, initializer_range=1.0)}
train: {folder / "corpora"}
corpora: {{clinic.jsonl: 2, travel.jsonl: 2}}
labels: {{Spot: place}}
decoder_layers: 1
pointer_dropout: 0
attention_dropout: 0
lora_rank: 8
learning_rate: 3e-3
max_steps: 150
save_strategy: "no"
"""
    )
    return folder / "open.yaml"


@pytest.fixture(scope="session")
def run(recipe):
    """The folder of a tiny open model that knows `CORPORA` by heart."""
    with pytest.raises(SystemExit) as stop:
        main(["train", str(recipe), "--output", str(recipe.parent / "run")])
    assert not stop.value.code
    return recipe.parent / "run"


@pytest.fixture(scope="session")
def ner(run):
    return load_pipeline(run)
