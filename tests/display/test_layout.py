from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st

from bartner_hf.display.layout import assign_lanes, cut_into_clusters


@given(st.lists(st.tuples(st.integers(0, 12), st.integers(1, 5)), max_size=10))
def test_no_two_extents_overlap_in_a_lane(starts_and_lengths):
    extents = [(start, start + length) for start, length in starts_and_lengths]
    lanes = assign_lanes(extents, order=range(len(extents)))
    for (left, left_lane), (right, right_lane) in combinations(zip(extents, lanes, strict=True), 2):
        assert left_lane != right_lane or left[1] <= right[0] or right[1] <= left[0]


def test_a_free_lane_is_used_again():
    assert assign_lanes([(0, 2), (4, 6), (2, 4), (1, 5), (5, 9)], order=range(5)) == [0, 0, 0, 1, 1]


def test_text_without_spaces_can_still_wrap():
    assert [pieces[0].start for pieces, _ in cut_into_clusters("京" * 40, [])] == [0, 16, 32]
