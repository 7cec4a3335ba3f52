import gc
import json
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from itertools import count, cycle, islice

import pytest
import torch
from datasets import Dataset
from transformers.pipelines.pt_utils import KeyDataset

from bartner_hf import BartNerError, BartNerWarning, PointerNerPipeline, load_pipeline
from bartner_hf.model import calls
from tests import tiny

TEXTS = [document.text for document in tiny.DOCUMENTS]
UNSEEN = ["Bern met swelling.", "knee pain in New York", "Lyon and Oslo link back", "throat, cramps and stiffness"]
OSLO = [("Place", [[10, 14]])]


@pytest.fixture(scope="module")
def ner(checkpoint):
    return load_pipeline(checkpoint)


def brief(entities):
    return [(entity["entity_group"], entity["spans"]) for entity in entities]


def test_the_result_for_entities_that_share_their_start(ner):
    entities = ner("left knee pain, swelling and stiffness")
    assert [entity["word"] for entity in entities] == [
        "left knee",
        "left knee pain",
        "left knee swelling",
        "left knee stiffness",
    ]
    assert entities[2] == {
        "entity_group": "Finding",
        "score": pytest.approx(1, abs=0.1),
        "word": "left knee swelling",
        "start": 0,
        "end": 24,
        "spans": [[0, 9], [16, 24]],
    }


@pytest.mark.slow
def test_forty_places_are_found(backbone):
    names = [f"{first}{second}" for first in "BCDFG" for second in "aeiouyrl"]
    document = tiny.annotate(", ".join(names), *[("Place", name) for name in names])
    ner = PointerNerPipeline(*tiny.overfit(*tiny.untrained(backbone, feed_encoder_state=True), [document]))
    assert [entity["word"] for entity in ner(document.text)] == names


def test_a_budget_that_runs_out_is_reported(ner):
    with pytest.warns(BartNerWarning, match="document 1: the decoding budget ran out"):
        results = ner([TEXTS[0], TEXTS[2]], max_new_tokens=4)
    assert [entity["word"] for entity in results[1]] == ["Oslo", "Bern"]


def test_a_long_text_is_read_to_its_end(ner):
    assert brief(ner("Nothing happened. " * 400 + "We met in Oslo.")) == [("Place", [[7210, 7214]])]


def test_split_words_give_the_same_entities_counted_in_words(ner):
    words = ["Trains", "link", "Oslo", ",", "Bern", "(", "and", "Lyon", ")", "."]
    split = ner(words, is_split_into_words=True)
    assert [(each["word"], each["score"]) for each in split] == [
        (each["word"], each["score"]) for each in ner(TEXTS[2])
    ]
    assert [(each["start"], each["end"], each["spans"]) for each in split][0] == (2, 3, [[2, 3]])
    assert list(map(brief, ner([["Off", "to", "Bern"], []], is_split_into_words=True))) == [[("Place", [[2, 3]])], []]


def test_a_wrapped_line_is_not_a_sentences_end(ner):
    [entity] = ner("   Flights  to\tNew\nYork\xa0today")
    assert (entity["word"], entity["spans"]) == ("New\nYork", [[15, 23]])


def test_blank_and_missing_texts(ner):
    assert list(map(brief, ner(["", "We met in Oslo.", " \n", "\u200b"]))) == [[], OSLO, [], []]
    assert ner("") == [] and ner([]) == []
    with pytest.raises(BartNerError, match="position 1 is NoneType"):
        ner(["Oslo", None])


def test_a_list_of_strings_is_a_list_of_texts(ner):
    assert list(map(brief, ner(["Oslo", "Bern"]))) == [brief(ner("Oslo")), brief(ner("Bern"))]
    with pytest.raises(BartNerError, match="is_split_into_words=True"):
        ner([["Oslo", "Bern"]])
    with pytest.raises(BartNerError, match="not a list of words"):
        ner("Oslo", is_split_into_words=True)


@pytest.mark.parametrize("num_beams", [1, 4])
def test_batches_and_order_do_not_matter(ner, num_beams):
    texts = TEXTS + UNSEEN
    expected = [brief(ner(text, num_beams=num_beams)) for text in texts]
    for batch_size in (1, 2, 3):
        assert list(map(brief, ner(texts, num_beams=num_beams, batch_size=batch_size))) == expected
    assert list(map(brief, ner(texts[::-1], num_beams=num_beams))) == expected[::-1]


@pytest.mark.parametrize("dtype", [torch.float32, torch.bfloat16, torch.float16])
def test_results_are_plain_json(checkpoint, dtype):
    ner = load_pipeline(checkpoint, dtype=dtype)
    results = ner(TEXTS, num_beams=2)
    assert ner.model.dtype == dtype and brief(results[0]) == OSLO
    assert json.loads(json.dumps(results, allow_nan=False)) == results


def test_a_higher_threshold_gives_a_subset(checkpoint):
    ner = load_pipeline(checkpoint)
    texts = [f"{start} {place}" for start in ("Off to", "left", "link", "A sore") for place in tiny.PLACES]
    everything = ner(texts, threshold=0)
    sizes = [sum(map(len, everything))]
    for threshold in (0.5, 0.9):
        kept = ner(texts, threshold=threshold)
        assert kept == [[entity for entity in each if entity["score"] >= threshold] for each in everything]
        sizes.append(sum(map(len, kept)))
    assert sizes[0] > sizes[1] > sizes[2]


def test_threads_share_a_pipeline(ner):
    texts = (TEXTS + UNSEEN) * 3
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(ner, texts)) == [ner(text) for text in texts]


def test_an_endless_generator_is_read_a_bounded_way_ahead(ner):
    taken = count()
    results = ner(text for text, _ in zip(cycle(TEXTS[:2]), taken))
    assert list(map(brief, islice(results, 4))) == [OSLO, [], OSLO, []]
    assert next(taken) <= 1024


@pytest.mark.slow
def test_memory_levels_off(ner, monkeypatch):
    monkeypatch.setattr(calls, "_READ_AHEAD_TEXTS", 100)
    results = ner(f"Nothing happened {number}." for number in count())
    tracemalloc.start()
    held = []
    for _ in range(2):
        assert len(list(islice(results, 500))) == 500
        gc.collect()
        held.append(tracemalloc.get_traced_memory()[0])
    tracemalloc.stop()
    assert held[1] - held[0] < 20_000  # keeping the texts alone would take 35,000 bytes


def test_dataset_columns_and_tuples_give_lists(ner):
    dataset = Dataset.from_dict({"text": TEXTS})
    assert ner(dataset["text"]) == ner(KeyDataset(dataset, "text")) == ner(tuple(TEXTS)) == ner(TEXTS)


def test_windows_are_batched_by_length(checkpoint):
    ner, widths = load_pipeline(checkpoint, batch_size=2), []
    generate = ner.model.generate
    ner.model.generate = lambda **batch: widths.append(batch["attention_mask"].sum(1).tolist()) or generate(**batch)
    ner(["a", "a a a", "a", "a a a"])
    assert widths == [[5, 5], [3, 3]]


def test_a_mistyped_option_is_an_error(ner, checkpoint):
    with pytest.raises(TypeError, match="'treshold'"):
        ner("Oslo", treshold=0.5)
    with pytest.raises(TypeError, match="'beams'"):
        load_pipeline(checkpoint, beams=2)
