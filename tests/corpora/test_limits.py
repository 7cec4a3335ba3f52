import pytest

from bartner_hf import BartNerError, limits
from tests.corpora.views import read, read_with_notices


def test_an_entity_with_too_many_fragments_names_its_line(save):
    def entity(count):
        return "X " + ";".join(f"{2 * n} {2 * n + 1}" for n in range(count))

    save("a." * 1001, "a.txt")
    path = save(f"T1\t{entity(1000)}\nT2\t{entity(1001)}\n", "a.ann")
    with pytest.raises(BartNerError, match="a.ann:2: an entity has 1,001 fragments; the limit is 1,000"):
        read(path)
    assert len(read_with_notices(path, skip_bad=True)[0][0][1]) == 1


def test_a_word_that_is_too_long_names_its_record(save):
    long, longer = "x" * 100_000, "x" * 100_001
    for content, line in (
        (f"{long} O\n\n{longer} O\n", 3),
        ([{"tokens": [word], "ner_tags": ["O"]} for word in (long, longer)], 2),
        ([{"text": longer}, {"text": longer, "entities": [], "words": [[0, 100_001]]}], 2),
    ):
        with pytest.raises(BartNerError, match=f"my.txt:{line}: a word has 100,001 characters"):
            read(save(content))


def test_too_many_labels_cannot_be_skipped(save, monkeypatch):
    monkeypatch.setattr(limits, "MAX_LABELS", 2)
    with pytest.raises(BartNerError, match="my.txt:4: there are more than 2 different labels"):
        read(save([{"text": "a", "label": [[0, 1, label]]} for label in "ABAC"]), skip_bad=True)
