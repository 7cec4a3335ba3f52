from itertools import permutations

from hypothesis import given
from hypothesis import strategies as st

from bartner_hf.evaluation.matching import Matching, match_exactly, match_overlaps
from bartner_hf.model.entities import shapes_of
from tests.evaluation.builders import sentence

entity_lists = st.lists(
    st.tuples(st.sampled_from("AAB"), st.sets(st.integers(0, 7), min_size=1, max_size=3).map(sorted)), max_size=5
).map(lambda items: list(dict.fromkeys(sentence("1", *items).entities)))


def share_a_character(left, right):
    return any(a < d and c < b for a, b in left.spans for c, d in right.spans)


def can_pair(left, right):
    return right is not None and left.label == right.label and share_a_character(left, right)


@given(entity_lists, entity_lists)
def test_overlap_matching_is_as_large_as_brute_force_finds(gold, predicted):
    matching = match_overlaps(Matching([], gold, predicted), same_label=True)
    padded = predicted + [None] * (len(gold) - len(predicted))
    assert len(matching.pairs) == max(sum(map(can_pair, gold, order)) for order in permutations(padded))
    assert all(can_pair(*pair) for pair in matching.pairs)
    assert len(matching.pairs) == len(gold) - len(matching.missed) == len(predicted) - len(matching.spurious)


def test_an_early_pair_gives_way_to_a_larger_matching():
    gold, predicted = sentence("1", ("X", [0, 1, 2, 3]), ("X", [1])), sentence("1", ("X", [0, 1]), ("X", [3]))
    assert len(match_overlaps(match_exactly(gold.entities, predicted.entities), same_label=True).pairs) == 2


@given(entity_lists)
def test_nested_means_sharing_a_character_with_another(entities):
    for entity, shape in shapes_of(entities).items():
        shares = any(share_a_character(entity, other) for other in entities if other != entity)
        assert shape == ("discontinuous" if entity.is_discontinuous else "nested" if shares else "flat")
