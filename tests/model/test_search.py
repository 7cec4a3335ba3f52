from itertools import combinations, pairwise, permutations

import pytest
import torch
from transformers import AutoModel

from bartner_hf import BartNerProcessor, Document
from bartner_hf.model.constraints import Constraints
from bartner_hf.model.decoding import read_windows
from bartner_hf.model.linearization import END, pointers_of
from bartner_hf.model.settings import REPRESENTATIONS
from tests import tiny

TEXTS = [document.text for document in tiny.DOCUMENTS]


def unpadded(sequences):
    return [[output for output in row if output >= 0] for row in sequences.tolist()]


def valid_sequences(subwords, representation, most_entities):
    """Every sequence of distinct entities with one label, built without the constraints."""
    word_sets = [words for size in range(1, len(subwords) + 1) for words in combinations(range(len(subwords)), size)]
    written = [[2 + position for position in pointers_of(words, subwords, representation)] + [1] for words in word_sets]
    return [[*sum(chosen, []), END] for count in range(most_entities + 1) for chosen in permutations(written, count)]


@pytest.mark.parametrize("representation", REPRESENTATIONS)
def test_the_constraints_allow_exactly_the_valid_sequences(representation):
    word_ids, subwords = torch.tensor([[-1, 0, 0, 1, 2, -1]]), [(1, 3), (3, 4), (4, 5)]
    reached = []

    def walk(state, written):
        allowed = state.allowed_next()[0, 0].nonzero()[:, 0].tolist()
        assert allowed, "a dead end"
        for output in allowed:
            if output == END and (not written or written[-1] == 1):
                reached.append([*written, END])
            elif output != END and written.count(1) < 2:
                walk(state.advance(torch.tensor([[output]])), [*written, output])

    walk(Constraints.start(word_ids, representation=representation, num_labels=1, num_beams=1), [])
    assert sorted(reached) == sorted(valid_sequences(subwords, representation, most_entities=2))


@pytest.mark.parametrize("representation", REPRESENTATIONS)
@pytest.mark.parametrize("length_penalty", [0.0, 1.0])
def test_a_wide_beam_equals_brute_force(backbone, representation, length_penalty):
    model, processor = tiny.untrained(backbone, labels=["Place"], representation=representation)
    # Three conflicting answers, so that the best sequence is neither trivial nor certain.
    answers = [[("Place", "in"), ("Place", "in Qx")], [("Place", "Qx")], [("Place", "in Qx"), ("Place", "Qx")]]
    batch = processor([tiny.annotate("in Qx", *answer) for answer in answers])
    optimizer = torch.optim.Adam(model.parameters(), lr=3e-3)
    for _ in range(25):
        model(**batch).loss.backward()
        optimizer.step()
        optimizer.zero_grad()

    [window] = processor.cut([Document("", "in Qx")])[0].windows
    candidates = valid_sequences(window.subwords, representation, most_entities=3)
    everything = processor.collate([window] * len(candidates), candidates)
    steps = model(**everything).logits.log_softmax(dim=2).gather(2, everything["labels"].clamp(min=0)[..., None])
    totals = steps[..., 0].where(everything["labels"] >= 0, 0).sum(dim=1)
    best = (totals / torch.tensor([len(each) for each in candidates]) ** length_penalty).argmax()

    found = model.generate(**processor("in Qx"), num_beams=64, length_penalty=length_penalty)
    assert unpadded(found.sequences) == [candidates[best]]
    assert found.sequences_scores.item() == pytest.approx(totals[best].item(), abs=1e-4)


@pytest.mark.parametrize("representation", REPRESENTATIONS)
@pytest.mark.parametrize("options", [{}, {"num_beams": 3}, {"num_beams": 3, "constrained": False}])
@pytest.mark.parametrize("monotonic", [False, True])
def test_cached_equals_uncached_and_batched_equals_single(backbone, representation, options, monotonic):
    model, processor = tiny.talkative(backbone, representation=representation, monotonic_pointers=monotonic)
    options = options | {"max_new_tokens": 14}
    cached = model.generate(**processor(TEXTS), **options)
    plain = model.generate(**processor(TEXTS), use_cache=False, **options)
    assert max(map(len, unpadded(cached.sequences))) > 4
    assert torch.equal(cached.sequences, plain.sequences)
    torch.testing.assert_close(cached.entity_scores, plain.entity_scores)
    singles = [unpadded(model.generate(**processor(text), **options).sequences)[0] for text in TEXTS]
    assert unpadded(cached.sequences) == singles


def test_an_entitys_score_is_the_product_of_its_own_steps(checkpoint):
    model, processor = AutoModel.from_pretrained(checkpoint), BartNerProcessor.from_pretrained(checkpoint)
    score = model.score
    model.score = lambda *arguments: score(*arguments) / 4  # the same answers, less certain
    batch = processor(TEXTS[5])
    found = model.generate(**batch)
    [sequence] = unpadded(found.sequences)
    probabilities = model(**batch, labels=found.sequences).logits[0].softmax(dim=1)[range(len(sequence)), sequence]
    ends = [-1] + [step for step, output in enumerate(sequence) if 1 <= output <= len(tiny.LABELS)]
    assert len(ends) == 5 and probabilities.max() < 0.9
    for before, end in pairwise(ends):
        assert found.entity_scores[0, end] == pytest.approx(probabilities[before + 1 : end + 1].prod().item(), rel=1e-3)


def test_finished_rows_leave_the_batch_and_keys_are_made_once(checkpoint):
    model, processor = AutoModel.from_pretrained(checkpoint), BartNerProcessor.from_pretrained(checkpoint)
    rows, key_calls = [], []
    model.model.decoder.layers[0].fc1.register_forward_hook(lambda _, inputs, __: rows.append(len(inputs[0])))
    model.head.mlp.register_forward_hook(lambda *_: key_calls.append(1))
    model.generate(**processor(TEXTS[:3]))  # targets of 3, 1 and 7 steps
    assert rows == [3, 2, 2, 1, 1, 1, 1]
    assert len(key_calls) == 1


@pytest.mark.parametrize("representation", REPRESENTATIONS)
@pytest.mark.parametrize("num_beams", [1, 4])
def test_random_weights_give_valid_entities_within_the_budget(backbone, representation, num_beams):
    model, processor = tiny.talkative(backbone, representation=representation)
    text = " ".join(tiny.PLACES * 10)
    [cut] = processor.cut([Document("", text)])
    [readings] = read_windows(model, processor, [cut], num_beams=num_beams)
    assert not any(reading.invalid for reading in readings)
    entities = processor.entities(cut, readings)
    assert entities and len(set(entities)) == len(entities)
    assert [entity.start for entity in entities] == sorted(entity.start for entity in entities)
    for entity in entities:
        edges = [edge for span in entity.spans for edge in span]
        assert edges == sorted(set(edges)) and edges[0] >= 0 and edges[-1] <= len(text)
        assert 0 <= entity.score <= 1


def test_the_papers_search_can_write_invalid_entities(backbone):
    model, processor = tiny.talkative(backbone)
    readings = read_windows(model, processor, processor.cut(tiny.DOCUMENTS), constrained=False)
    assert sum(reading.invalid.total() for [reading] in readings) > 0


def test_a_budget_depends_on_the_windows_own_length(backbone):
    model, processor = tiny.untrained(backbone)
    end_logit = model.score

    def never_ends(*arguments):
        return end_logit(*arguments).index_fill(2, torch.tensor([END]), -1e4)

    model.score = never_ends
    batch = processor(["Oslo", TEXTS[5]])
    found = model.generate(**batch, constrained=False)
    assert [len(row) for row in unpadded(found.sequences)] == (32 + 4 * batch.attention_mask.sum(dim=1)).tolist()
