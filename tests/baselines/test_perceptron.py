import numpy as np

from bartner_hf.baselines.perceptron import Perceptron, PerceptronTagger
from bartner_hf.baselines.word_features import shape_of
from tests.tiny import PLACES, annotate

A, B = ("B", "A"), ("B", "B")


def trips(places):
    return [annotate(f"We flew to {place} today. It rained in spring.", ("Place", place)) for place in places]


def test_unseen_names_are_found_in_raw_text_of_any_length():
    long = annotate(" ".join(each.text for each in trips(PLACES[12:])), *(("Place", each) for each in PLACES[12:]))
    documents = [long, annotate("")]
    assert PerceptronTagger(trips(PLACES[:12])).tag(documents) == documents


def test_the_previous_tag_carries_what_the_window_cannot_see():
    tags = [A, B] * 6
    assert Perceptron([(["x"] * 12, tags)], epochs=100).tag(["x"] * 20) == [A, B] * 10


def test_weights_are_the_mean_over_steps():
    # With this seed the order stays. Step 1 is right by default, and step 2 updates: the mean is half the update.
    perceptron = Perceptron([(["a"], [A]), (["b"], [B])], epochs=1, seed=0)
    assert perceptron._weights[perceptron._rows["word b"]].tolist() == [-0.5, 0.5]


def test_the_seed_decides_the_weights():
    sentences = [([place, "x"], [A, B] if "o" in place else [B, A]) for place in PLACES]
    first, again, other = (Perceptron(sentences, seed=seed)._weights for seed in (1, 1, 2))
    assert np.array_equal(first, again) and not np.array_equal(first, other)


def test_shapes():
    assert [shape_of(word) for word in ("Covid-19", "U.S.", "Éire", "中国")] == ["Xx-d", "X.X.", "Xx", "x"]
