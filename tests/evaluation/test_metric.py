import datasets
import pytest

from bartner_hf.evaluation import score_documents
from bartner_hf.evaluation.metric import BartNerMetric
from bartner_hf.model.errors import BartNerError
from tests.evaluation.builders import counts, sentence

GOLD = [sentence("1", ("A", [0, 2]), ("B", [3]), document="d"), sentence("2", document="e")]
PREDICTED = [sentence("1", ("A", [0, 2], 0.9), ("A", [3], 0.3)), sentence("2", ("B", [1], 0.4))]


@pytest.fixture
def metric(tmp_path):
    return BartNerMetric(cache_dir=str(tmp_path))


def test_it_gives_the_scorers_report_for_a_dataset(metric):
    references = datasets.Dataset.from_list([document.to_row() | {"site": 3} for document in GOLD])
    assert metric.compute(predictions=PREDICTED[::-1], references=references) == score_documents(GOLD, PREDICTED)


def test_documents_can_be_added_one_by_one_beginning_with_an_empty_one(metric):
    metric.add(prediction=[], reference=GOLD[1])
    metric.add_batch(predictions=PREDICTED[:1], references=GOLD[:1])
    assert counts(metric.compute(labels=["A"])) == (1, 1, 0)


def test_it_takes_pipeline_results_and_rows_without_ids(metric):
    references = [{"text": "Oslo", "entities": [{"label": "LOC", "spans": [[0, 4]]}]}, {"text": "Rain"}]
    found = {"entity_group": "LOC", "score": 0.9, "word": "Oslo", "start": 0, "end": 4, "spans": [[0, 4]]}
    assert counts(metric.compute(predictions=[[found], []], references=references)) == (1, 0, 0)


def test_spans_that_count_words_are_never_read_as_characters(metric, tmp_path):
    results = [[{"entity_group": "A", "score": 0.9, "word": "w0 w2", "spans": [[0, 1], [2, 3]]}], []]
    with pytest.raises(BartNerError, match="from split words"):
        metric.compute(predictions=results, references=GOLD)
    on_words = BartNerMetric(is_split_into_words=True, cache_dir=str(tmp_path / "words"))
    assert counts(on_words.compute(predictions=results, references=GOLD)) == (1, 0, 1)
