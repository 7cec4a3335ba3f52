import pytest
import torch
from transformers import AutoModel, AutoTokenizer, BertConfig, BertTokenizer, GenerationConfig

from bartner_hf import BartForPointerNER, BartNerConfig, BartNerError, BartNerProcessor
from bartner_hf.model.backbone import dropout
from bartner_hf.model.tagging import tag_documents
from tests import tiny


def logits_by_the_equations(model, bart, input_ids, target):
    """One unpadded window, with transformers' own forward pass and nothing of ours but the weights."""
    config, weights, table = model.config, model.head.state_dict(), bart.shared.weight
    encoded = bart.encoder(input_ids=input_ids[None]).last_hidden_state[0]
    labels = weights["label_embeddings.weight"]
    fed = [table[config.bos_token_id]]
    for output in target[:-1]:
        position = output - 1 - len(labels)
        if position < 0:
            fed.append(labels[output - 1])
        elif config.feed_encoder_state:
            state = weights["state_projection.weight"] @ encoded[position] + weights["state_projection.bias"]
            fed.append(table[input_ids[position]] + state)
        else:
            fed.append(table[input_ids[position]])
    scale = config.d_model**0.5 if config.scale_embedding else 1
    states = bart.decoder(inputs_embeds=torch.stack(fed)[None] * scale, encoder_hidden_states=encoded[None])[0][0]
    mixed = encoded
    if config.pointer_mlp:
        inner = torch.relu(encoded @ weights["mlp.0.weight"].T + weights["mlp.0.bias"])
        mixed = inner @ weights["mlp.3.weight"].T + weights["mlp.3.bias"]
    keys = config.pointer_alpha * mixed + (1 - config.pointer_alpha) * table[input_ids]
    return states @ torch.cat([table[config.eos_token_id][None], labels, keys]).T


@pytest.mark.parametrize(
    ("family", "settings"),
    [
        ({}, {}),
        ({}, {"feed_encoder_state": True, "decoder_layers": 1}),
        ({}, {"pointer_mlp": False, "pointer_alpha": 0.25, "representation": "span"}),
        ({"model_type": "mbart", "scale_embedding": True}, {"feed_encoder_state": True}),
        ({"model_type": "plbart"}, {}),
        ({"model_type": "mvp"}, {}),
    ],
)
def test_logits_and_loss_follow_the_equations(tmp_path, family, settings):
    model, processor = tiny.untrained(tiny.save_backbone(tmp_path, **family), **settings)
    bart = AutoModel.from_pretrained(tmp_path)
    bart.decoder.layers = bart.decoder.layers[: settings.get("decoder_layers", 2)]
    batch = processor(tiny.DOCUMENTS)
    output = model(**batch)
    losses = []
    for row, (input_ids, mask, target) in enumerate(
        zip(batch.input_ids, batch.attention_mask, batch.labels, strict=True)
    ):
        target = target[target >= 0]
        expected = logits_by_the_equations(model, bart, input_ids[mask.bool()], target.tolist())
        torch.testing.assert_close(output.logits[row, : len(target), : expected.shape[1]], expected, atol=1e-4, rtol=0)
        losses.append(torch.nn.functional.cross_entropy(expected, target, reduction="none"))
    torch.testing.assert_close(output.loss, torch.cat(losses).mean())


def test_monotonic_pointers_follow_their_equations(backbone):
    model, processor = tiny.untrained(backbone, monotonic_pointers=True)
    torch.nn.init.zeros_(model.head.anchor_bias.weight)
    torch.nn.init.constant_(model.head.anchor_bias.bias, -1.5)
    batch, marks = processor(tiny.DOCUMENTS), 1 + len(tiny.LABELS)
    found = model(**batch).logits.exp()
    for row, (input_ids, mask, target) in enumerate(
        zip(batch.input_ids, batch.attention_mask, batch.labels, strict=True)
    ):
        target = target[target >= 0].tolist()
        plain = logits_by_the_equations(model, model.model, input_ids[mask.bool()], target)
        anchor, entity = 0, []
        for step, output in enumerate(target):
            expected, unclaimed = torch.zeros(found.shape[2]), 1.0
            for position in range(anchor, int(mask.sum())):
                stop = torch.sigmoid(plain[step, marks + position] - 1.5 * (position == anchor))
                expected[marks + position], unclaimed = unclaimed * stop, unclaimed * (1 - stop)
            expected[:marks] = plain[step, :marks].exp()
            expected[0] *= unclaimed
            torch.testing.assert_close(found[row, step], expected, atol=1e-9, rtol=1e-3)
            if output >= marks:
                entity.append(anchor := output - marks)
            elif output:
                anchor, entity = entity[0], []


@pytest.mark.parametrize("representation", ["word", "span", "bpe"])
@pytest.mark.slow
def test_monotonic_pointers_learn_every_shape(backbone, representation):
    settings = {"representation": representation, "monotonic_pointers": True, "feed_encoder_state": True}
    model, processor = tiny.overfit(*tiny.untrained(backbone, **settings))
    assert tag_documents(model, processor, tiny.DOCUMENTS) == tiny.DOCUMENTS
    assert model(**processor(tiny.DOCUMENTS), label_smoothing=0.1).loss < 100  # passed subwords have no share in it


def test_defaults_are_the_papers():
    config = BartNerConfig()
    assert (config.representation, config.pointer_alpha, config.pointer_dropout) == ("word", 0.5, 0.3)
    assert config.pointer_mlp and not config.feed_encoder_state


@pytest.mark.parametrize(("seed", "representation"), [(1, "word"), (2, "word"), (3, "word"), (1, "span"), (1, "bpe")])
@pytest.mark.slow
def test_a_tiny_model_learns_every_shape(backbone, seed, representation):
    model, processor = tiny.overfit(*tiny.untrained(backbone, seed=seed, representation=representation))
    assert tag_documents(model, processor, tiny.DOCUMENTS) == tiny.DOCUMENTS


@pytest.mark.slow
def test_a_bart_with_a_bert_tokenizer(tmp_path):
    text = "明日は京都から大阪へ行く"
    vocabulary = ["[PAD]", *sorted(set(text)), "[UNK]", "[CLS]", "[SEP]", "[MASK]"]
    tokenizer = BertTokenizer(vocab={token: index for index, token in enumerate(vocabulary)}, do_lower_case=False)
    ids = {"pad_token_id": 0, "bos_token_id": tokenizer.cls_token_id, "eos_token_id": tokenizer.sep_token_id}
    model, processor = tiny.untrained(tiny.save_backbone(tmp_path, tokenizer=tokenizer, **ids))
    document = tiny.annotate(text, ("Place", "京都"), ("Place", "大阪"))
    assert processor(text).input_ids.tolist() == [tokenizer.convert_tokens_to_ids(["[CLS]", *text, "[SEP]"])]
    [tagged] = tag_documents(*tiny.overfit(model, processor, [document]), [document])
    assert [entity.spans for entity in tagged.entities] == [((3, 5),), ((7, 9),)]


def test_a_label_starts_as_the_mean_embedding_of_its_description(backbone):
    model = BartForPointerNER.from_bart(backbone, {"LOC": None, "X": "left knee", "Side_effect": None})
    tokenizer = AutoTokenizer.from_pretrained(backbone)
    for vector, words in zip(
        model.head.label_embeddings.weight, [" location", " left knee", " Side effect"], strict=True
    ):
        ids = tokenizer(words, add_special_tokens=False).input_ids
        torch.testing.assert_close(vector, model.model.shared.weight[ids].mean(dim=0))


def test_labels_keep_their_vectors_by_name(checkpoint, tmp_path):
    model, stale = AutoModel.from_pretrained(checkpoint), BartNerProcessor.from_pretrained(checkpoint)
    finding, _, place = model.head.label_embeddings.weight.detach().clone()
    model.set_labels(["Place", "Dose", "Finding"])
    model.save_pretrained(tmp_path)
    loaded = AutoModel.from_pretrained(tmp_path)
    dose = loaded.model.shared.weight[stale.tokenizer(" Dose", add_special_tokens=False).input_ids].mean(dim=0)
    assert loaded.config.label2id == {"Place": 0, "Dose": 1, "Finding": 2}
    assert torch.equal(loaded.head.label_embeddings.weight, torch.stack([place, dose, finding]))
    assert tag_documents(model, BartNerProcessor.for_model(model), tiny.DOCUMENTS[:1]) == tiny.DOCUMENTS[:1]
    with pytest.raises(BartNerError, match="for_model"):
        tag_documents(model, stale, tiny.DOCUMENTS)


def test_a_batch_without_entities_has_a_finite_loss(backbone):
    model, processor = tiny.untrained(backbone, feed_encoder_state=True)
    batch = processor([tiny.annotate("Nothing happened."), tiny.annotate("No.")])
    assert batch.labels.tolist() == [[0], [0]]
    loss = model.train()(**batch).loss
    loss.backward()
    # Distributed training needs a gradient for every parameter, whatever the batch holds.
    assert loss.isfinite() and all(parameter.grad.isfinite().all() for parameter in model.parameters())


def test_label_smoothing_leaves_padding_out(backbone):
    model, processor = tiny.untrained(backbone)
    alone = [processor([document]) for document in tiny.DOCUMENTS]
    expected = [
        torch.nn.functional.cross_entropy(model(**one).logits[0], one.labels[0], label_smoothing=0.1, reduction="none")
        for one in alone
    ]
    torch.testing.assert_close(model(**processor(tiny.DOCUMENTS), label_smoothing=0.1).loss, torch.cat(expected).mean())


def test_gradient_checkpointing_gives_the_same_gradients(backbone):
    gradients, kept = [], []
    for enabled in (False, True):
        model, processor = tiny.untrained(backbone, dropout=0.1)
        if enabled:
            model.activation_checkpointing_enable()
        saved = []
        with torch.autograd.graph.saved_tensors_hooks(lambda x, saved=saved: saved.append(1) or x, lambda x: x):
            loss = model.train()(**processor(tiny.DOCUMENTS)).loss
        loss.backward()
        gradients.append([parameter.grad for parameter in model.parameters()])
        kept.append(len(saved))
    torch.testing.assert_close(*gradients)
    assert kept[1] < kept[0] / 2


def test_dropout_drops_its_rate_and_keeps_the_mean():
    torch.manual_seed(0)
    dropped = dropout(torch.ones(333, 301), 0.1, True)
    assert (dropped == 0).float().mean() == pytest.approx(0.1, abs=0.005)
    assert dropped.mean() == pytest.approx(1.0, abs=0.005)
    assert dropout(torch.ones(5), 0.1, False).tolist() == [1.0] * 5


def test_a_summarisers_search_settings_are_not_inherited(tmp_path):
    tiny.save_backbone(tmp_path)
    GenerationConfig(num_beams=4, no_repeat_ngram_size=3, max_new_tokens=5).save_pretrained(tmp_path)
    settings = tiny.untrained(tmp_path)[0].generation_config
    assert (settings.num_beams, settings.no_repeat_ngram_size, settings.max_new_tokens) == (None, None, None)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"labels": []}, "one or more names"),
        ({"labels": "ADR"}, "one or more names"),
        ({"labels": ["A", "A"]}, "'A' is there twice"),
        ({"labels": ["A"], "decoder_layer": 1}, "decoder_layer: not a field"),
        ({"labels": ["A"], "decoder_layers": 3}, "between 1 and 2"),
        ({"labels": ["A"], "representation": "char"}, "word, span, bpe"),
    ],
)
def test_bad_settings_are_refused(backbone, arguments, message):
    with pytest.raises(BartNerError, match=message):
        BartForPointerNER.from_bart(backbone, **arguments)


def test_another_family_is_refused(tmp_path):
    BertConfig().save_pretrained(tmp_path)
    with pytest.raises(BartNerError, match="is a bert model"):
        BartForPointerNER.from_bart(tmp_path, ["A"])
