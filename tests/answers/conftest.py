from dataclasses import replace

import pytest
import torch

from bartner_hf import BartForPointerNER, PointerNerPipeline
from bartner_hf.model.asking import columns_of
from bartner_hf.model.entities import Relation
from bartner_hf.training.epochs import Epochs
from bartner_hf.training.lessons import make_ready
from bartner_hf.training.rows import Collator
from tests import tiny


def described(text, *entities, attributes=(), relations=()):
    """`attributes` are (entity, name, value) and `relations` (entity, name, entity), by their places in the text."""
    document = tiny.annotate(text, *entities)
    own = document.entities
    whole = [
        replace(
            entity,
            attributes={name: value for at, name, value in attributes if at == number},
            relations=tuple(Relation(name, own[to]) for at, name, to in relations if at == number),
        )
        for number, entity in enumerate(own)
    ]
    return replace(document, entities=tuple(whole))


KNEE = [("Finding", "knee pain"), ("Finding", "knee", "swelling")]
DOCUMENTS = [
    described("no knee pain and swelling", *KNEE, attributes=[(0, "negated", True), (1, "negated", True)]),
    described("knee pain but no swelling", *KNEE, attributes=[(1, "negated", True)]),
    described("bad cramps", ("Finding", "cramps"), attributes=[(0, "grade", "high")]),
    described("some cramps", ("Finding", "cramps"), attributes=[(0, "grade", "low")]),
    described(
        "In Oslo cramps, then pain in Bern",
        *[("Place", "Oslo"), ("Finding", "cramps"), ("Finding", "pain"), ("Place", "Bern")],
        relations=[(1, "felt in", 0), (2, "felt in", 3), (2, "after", 1)],
    ),
    described("Nothing happened."),
]


def learned(model, processor):
    make_ready(model, DOCUMENTS)
    epochs = Epochs(DOCUMENTS, model, processor)
    collator = Collator(processor, epochs.vectors)
    collator.columns = columns_of(model.config.attributes, model.config.relations)
    batch = collator([epochs[row] for row in range(len(epochs))])
    del batch["row"]
    optimizer = torch.optim.Adam(model.parameters(), lr=3e-3, fused=True)
    for _ in range(400):
        if (loss := model.train()(**batch).loss) < 0.02:
            break
        loss.backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        optimizer.step()
        optimizer.zero_grad()
    return PointerNerPipeline(model.eval(), processor)


@pytest.fixture(scope="session")
def documents():
    return DOCUMENTS


@pytest.fixture(scope="session")
def closed(tmp_path_factory):
    backbone = tiny.save_backbone(tmp_path_factory.mktemp("bart"))
    return learned(*tiny.untrained(backbone, labels=["Finding", "Place"], span_scorer=True, decoder_layers=1))


@pytest.fixture(scope="session")
def opened(tmp_path_factory):
    encoder = tiny.save_encoder(
        tmp_path_factory.mktemp("encoder"), hidden_dropout_prob=0.0, max_position_embeddings=260
    )
    reader = tiny.save_encoder(tmp_path_factory.mktemp("reader"), "bert", hidden_size=48, initializer_range=1.0)
    settings = {"labels": ["Finding", "Place"], "label_encoder": reader, "decoder_layers": 1} | tiny.SMALL_DECODER
    return learned(*tiny.untrained(encoder, start=BartForPointerNER.from_encoder, **settings))


@pytest.fixture(params=["closed", "opened"])
def ner(request):
    return request.getfixturevalue(request.param)
