from collections import Counter

from bartner_hf.evaluation.analyses import invalid_rates
from bartner_hf.evaluation.sentences import recall_by_position
from bartner_hf.model.linearization import Reading, WordEntity
from tests.tiny import annotate


def test_invalid_outputs_are_shares_of_everything_written():
    valid = {WordEntity((word,), 0): 1.0 for word in range(7)}
    rates = invalid_rates([Reading(valid, Counter(E1=1)), Reading({}, Counter(E2=2))])
    assert rates == {"written": 10, "E1": 0.1, "E2": 0.2, "E3": 0.0}
    assert invalid_rates([]) == {"written": 0, "E1": 0, "E2": 0, "E3": 0}


def test_positions_start_again_in_each_sentence():
    text = "1 2 3 4 5 6 7 8! Q Z"
    gold, predicted = (annotate(text, *[("X", word) for word in words]) for words in ("12345678QZ", "18QZ"))
    rows = recall_by_position([(gold, predicted)])
    assert [tuple(row.values()) for row in rows] == [
        ("1", 2, 1.0),
        ("2", 2, 0.5),
        *[(position, 1, 0.0) for position in "3456"],
        ("7+", 2, 0.5),
    ]
