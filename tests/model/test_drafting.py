"""From the scorer's runs to candidates, and from scored entities to those that may stand together."""

from itertools import combinations, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bartner_hf import Entity
from bartner_hf.model.drafting import ENVELOPE, FRAGMENT, GAP, KINDS, WHOLE, Run, draft, runs_of
from bartner_hf.model.joining import Opinions, Weighing, join
from bartner_hf.model.linearization import WordEntity
from bartner_hf.model.selection import overlap_of, overlaps_in, select
from tests import tiny

word_sets = st.sets(st.integers(0, 9), min_size=1).map(lambda words: tuple(sorted(words)))


def entity(words, label="A", score=None):
    """Each word is one character, so that neighbours join."""
    spans = []
    for word in words:
        spans[-1:] = [(spans[-1][0], word + 1)] if spans and spans[-1][1] == word else [*spans[-1:], (word, word + 1)]
    return Entity(label, tuple(spans), score)


def test_a_power_lifts_only_discontinuous_candidates():
    whole, broken = WordEntity((0, 1, 2), 0), WordEntity((0, 2), 0)
    candidates = dict.fromkeys([whole, broken], Opinions(drafted=0.2, verified=0.4))
    assert join(candidates, Weighing(0.25, 0.35, discontinuous_power=1)).entities == {}
    assert join(candidates, Weighing(0.25, 0.35, discontinuous_power=0.5)).entities == {broken: pytest.approx(0.5)}


def test_the_runs_of_each_shape():
    assert runs_of(WordEntity((2, 3), 1)) == [Run(2, 3, 1, WHOLE)]
    assert runs_of(WordEntity((0, 1, 4, 6), 0)) == [
        Run(0, 6, 0, ENVELOPE),
        *(Run(*edges, 0, GAP) for edges in [(1, 4), (4, 6)]),
        *(Run(*edges, 0, FRAGMENT) for edges in [(0, 1), (4, 4), (6, 6)]),
    ]


@given(st.lists(st.builds(WordEntity, word_sets, st.integers(0, 2)), max_size=3, unique_by=lambda each: each.label))
def test_a_scorer_that_is_right_drafts_the_gold(gold):
    drafted = draft({run: 1.0 for each in gold for run in runs_of(each)}, 10)
    assert {each for each, score in drafted.items() if score > 0.5} == set(gold)


def test_a_candidates_probability_worked_by_hand():
    runs = dict(zip(runs_of(WordEntity((0, 2), 0)), [0.8, 0.2, 0.4, 0.4], strict=True))
    assert draft(runs, 3) == {WordEntity((0, 2), 0): pytest.approx((0.4 * 0.2) ** 0.5)}


def test_a_scorer_that_says_yes_to_everything_drafts_few_for_each_word():
    runs = {Run(*edges, 0, kind): 0.9 for edges, kind in product(combinations(range(20), 2), KINDS)}
    assert len(draft(runs, 20)) == 4 * (20 + 4)


def test_the_kinds_of_overlap_in_a_corpus():
    flat, broken = "contiguous", "discontinuous"
    assert overlaps_in(tiny.DOCUMENTS[:5]) == set()
    assert overlaps_in(tiny.DOCUMENTS[5:]) == {
        ("inside", "Part", flat, "Finding", flat),
        ("inside", "Part", flat, "Finding", broken),
        ("crossing", "Finding", flat, "Finding", broken),
        ("crossing", "Finding", broken, "Finding", broken),
        ("crossing", "Finding", flat, "Finding", flat),
        ("same", "Finding", flat, "Part", flat),
    }


def test_a_rare_overlap_within_one_label_is_not_learned():
    rivals = tiny.annotate("sore throat", ("Finding", "sore throat"), ("Finding", "throat"), ("Part", "sore"))
    plain = tiny.annotate("pain", ("Finding", "pain"))
    inner_labels = [{kind[1] for kind in overlaps_in([rivals, *[plain] * count])} for count in (40, 60)]
    assert inner_labels == [{"Finding", "Part"}, {"Part"}]


def test_an_entity_in_anothers_gap_does_not_overlap_it():
    pair = (entity([0, 2], score=0.9), entity([1], score=0.8))
    assert select(pair, []) == pair


def test_a_rival_loses_only_to_an_entity_that_was_kept():
    first, second, third = entity([0, 1], score=0.9), entity([1, 2], score=0.8), entity([2, 3], score=0.7)
    assert select([third, second, first], []) == (first, third)


def test_an_allowed_nesting_is_not_allowed_the_other_way_round():
    allowed = [["inside", "A", "contiguous", "B", "contiguous"]]
    assert len(select([entity([0], "A", 0.5), entity([0, 1], "B", 0.9)], allowed)) == 2
    assert len(select([entity([0], "B", 0.5), entity([0, 1], "A", 0.9)], allowed)) == 1


@given(st.lists(st.builds(entity, word_sets, st.sampled_from("AB"), st.floats(0, 1)), unique=True), st.data())
def test_selection_keeps_only_allowed_overlaps_and_drops_nothing_needlessly(found, data):
    kinds = sorted({kind for pair in combinations(found, 2) if (kind := overlap_of(*pair))})
    allowed = {kind for kind in kinds if data.draw(st.booleans())} | {None}
    kept = select(found, allowed - {None})
    assert all(overlap_of(*pair) in allowed for pair in combinations(kept, 2))
    for dropped in set(found) - set(kept):
        assert any(overlap_of(dropped, each) not in allowed and each.score >= dropped.score for each in kept)
    assert set(select([each for each in found if each.score >= 0.5], allowed - {None})) <= set(kept)
