from itertools import combinations, pairwise

from hypothesis import given
from hypothesis import strategies as st

from bartner_hf.baselines.projection import count_kept, flat_projection, read_tags
from bartner_hf.corpora.records import make_sentence
from tests.tiny import annotate


@given(st.sets(st.tuples(st.integers(0, 5), st.integers(1, 3), st.sampled_from("AB")), max_size=6))
def test_no_larger_set_is_free_of_overlaps(drawn):
    gold = sorted((first, first + size, label) for first, size, label in drawn)
    document = make_sentence("", ["w"] * 8, [(label, [(first, stop)]) for first, stop, label in gold])
    kept = [(first, stop, label) for label, first, stop in read_tags(flat_projection(document).tags)]
    assert set(kept) <= set(gold)
    assert not any(all(a[1] <= b[0] for a, b in pairwise(more)) for more in combinations(gold, len(kept) + 1))


def test_what_tags_cannot_hold_is_left_out_and_counted():
    document = annotate(
        "left knee pain and swelling\nheadaches too",
        ("Finding", "left knee pain"),
        ("Part", "left knee"),
        ("Finding", "pain"),
        ("Finding", "left knee", "swelling"),
        ("Finding", "swelling\nheadaches"),
        ("Part", "head"),
    )
    tags = flat_projection(document, newline_ends_sentence=True).tags
    assert tags == [("B", "Part"), ("I", "Part"), ("B", "Finding"), *[("O", "")] * 4]
    assert count_kept([document], newline_ends_sentence=True) == (2, 6)
    assert count_kept([document, annotate("")]) == (3, 6)
