import pytest

from bartner_hf.model.linearization import WordEntity, delinearize, linearize

# The paper's figure 3.
SUBWORDS = [(0, 3), (3, 5), (5, 6), (6, 8)]
LABELS = ["PER", "LOC", "ORG"]
ENTITIES = [WordEntity((0, 2), 0), WordEntity((0, 1, 2, 3), 1), WordEntity((3,), 2)]
FIGURE_3 = {
    "span": [0, 2, 5, 5, "PER", 0, 7, "LOC", 6, 7, "ORG"],
    "bpe": [0, 1, 2, 5, "PER", 0, 1, 2, 3, 4, 5, 6, 7, "LOC", 6, 7, "ORG"],
    "word": [0, 5, "PER", 0, 3, 5, 6, "LOC", 6, "ORG"],
}


def outputs(written):
    return [1 + LABELS.index(each) if each in LABELS else 4 + each for each in written] + [0]


def read(sequence, representation):
    return delinearize(sequence, SUBWORDS, representation=representation, num_labels=3)


@pytest.mark.parametrize("representation", FIGURE_3)
def test_figure_3(representation):
    sequence = linearize(reversed(ENTITIES), SUBWORDS, representation=representation, num_labels=3)
    assert sequence == outputs(FIGURE_3[representation])
    reading = read(sequence, representation)
    assert (list(reading.entities), reading.invalid, reading.truncated) == (ENTITIES, {}, False)


@pytest.mark.parametrize(
    ("representation", "written", "kind"),
    [
        ("word", [1, "PER"], "E1"),
        ("word", [9, "PER"], "E1"),
        ("word", ["PER"], "E1"),
        ("word", [5, 3, "PER"], "E2"),
        ("word", [3, 3, "PER"], "E2"),
        ("word", [6, "ORG"], "E3"),
        ("span", [0, 2, 5, "PER"], "E1"),
        ("span", [0, 3, "PER"], "E1"),
        ("span", [5, 2, "PER"], "E2"),
        ("span", [0, 4, 3, 5, "PER"], "E2"),
        ("bpe", [0, 1, "PER"], "E1"),
        ("bpe", [4, "PER"], "E1"),
        ("bpe", [4, 3, "PER"], "E2"),
    ],
)
def test_an_invalid_entity_is_counted_and_the_next_one_kept(representation, written, kind):
    last_word = FIGURE_3[representation][-2 if representation == "word" else -3 :]
    reading = read(outputs(written + last_word), representation)
    assert (list(reading.entities), reading.invalid) == ([ENTITIES[2]], {kind: 1})


@pytest.mark.parametrize("padding", [[], [-100, -100]])
def test_a_sequence_without_the_end_mark_is_truncated(padding):
    reading = read(outputs([0, 5, "PER", 6])[:-1] + padding, "word")
    assert (list(reading.entities), reading.truncated) == (ENTITIES[:1], True)
