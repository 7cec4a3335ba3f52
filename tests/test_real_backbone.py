"""The one test that downloads a model."""

import pytest
import torch
from transformers import AutoModel, AutoTokenizer

from bartner_hf import BartForPointerNER, BartNerProcessor, load_pipeline
from tests import tiny


@pytest.mark.network
def test_bart_base_learns_a_discontinuous_entity(tmp_path):
    torch.manual_seed(0)
    model = BartForPointerNER.from_bart("facebook/bart-base", labels=["ADR"], decoder_layers=2, pointer_dropout=0.0)
    processor = BartNerProcessor.for_model(model)
    document = tiny.annotate(
        "Left knee pain and swelling.", ("ADR", "Left knee pain"), ("ADR", "Left knee", "swelling")
    )
    batch = processor(document)
    tokenizer = AutoTokenizer.from_pretrained("facebook/bart-base")
    assert batch.input_ids.tolist() == [tokenizer(" Left knee pain and swelling .").input_ids]
    stock = AutoModel.from_pretrained("facebook/bart-base").encoder(input_ids=batch.input_ids).last_hidden_state
    torch.testing.assert_close(model.encode(batch.input_ids).encoded, stock[0], atol=1e-4, rtol=0)
    assert model.generation_config.num_beams is None and model.config.backbone == "facebook/bart-base"

    model.model.shared.requires_grad_(False)
    model.model.encoder.requires_grad_(False)
    optimizer = torch.optim.Adam([each for each in model.parameters() if each.requires_grad], lr=2e-4, fused=True)
    for _ in range(60):
        if (loss := model(**batch).loss) < 0.02:
            break
        loss.backward()
        optimizer.step()
        optimizer.zero_grad()
    model.save_pretrained(tmp_path)
    processor.save_pretrained(tmp_path)
    assert [entity["spans"] for entity in load_pipeline(tmp_path)(document.text)] == [[[0, 14]], [[0, 9], [19, 27]]]
