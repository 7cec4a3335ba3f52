import pytest
import torch

from tests import tiny


@pytest.fixture(scope="session")
def save_guesser(tmp_path_factory):
    """Saves a model with random weights that drafts many entities, so that every part of a graph has a say."""

    def save(model_type="roberta", *, label_encoder=None, backbone=None, answers=False, **settings):
        folder, backbone = tmp_path_factory.mktemp("guesser"), backbone or {}
        settings = {"span_scorer": True, "least_verified": 0.02, "longest_run": 3, "verifier_share": 0.2} | settings
        if label_encoder:
            sizes = {"hidden_size": 48, "initializer_range": 1.0}
            settings["label_encoder"] = tiny.save_encoder(folder / "reader", label_encoder, **sizes)
        if model_type in ("bart", "mbart"):
            parts = tiny.untrained(tiny.save_backbone(folder / "bart", model_type=model_type, **backbone), **settings)
        else:
            parts = tiny.untrained_over(tiny.save_encoder(folder / "encoder", model_type, **backbone), **settings)
        if answers:
            parts[0].set_questions({"negated": [True], "grade": ["low", "high"]}, {"felt in": [], "after": []})
            parts[0].head.answerer.any_name.bias.data = torch.tensor([3.0, 5.0])  # undoes the priors
        with torch.no_grad():
            for name, weight in parts[0].named_parameters():
                if weight.dim() == 1:  # biases and norms start as zeros and ones, which would hide a missing one
                    weight += 5 if name.endswith("span_scorer.outer.bias") else 0.1 * torch.randn_like(weight)
        for part in parts:
            part.save_pretrained(folder / "model")
        return folder / "model"

    return save


@pytest.fixture(scope="session")
def guesser(save_guesser):
    return save_guesser(label_encoder="mpnet")
