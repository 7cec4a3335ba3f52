"""Large input costs in proportion to its size, and is refused past the limits."""

import tracemalloc

import pytest
from rich.console import Console

from bartner_hf import BartNerError, BartNerProcessor, Document, Entity
from bartner_hf.corpora import write_documents
from bartner_hf.corpora.audit import audit
from bartner_hf.display import view
from bartner_hf.display.report import print_report
from bartner_hf.evaluation import score_documents
from bartner_hf.evaluation.records import attach_entities
from bartner_hf.limits import MAX_DRAWN_NESTING, MAX_FRAGMENTS, MAX_NESTING
from tests import tiny


def fragments(count):
    return Document("a", "x y " * count, (Entity("A", tuple((4 * n, 4 * n + 1) for n in range(count))),))


def nested(count):
    return Document("a", "x " * count, tuple(Entity("A", ((0, 2 * n + 1),)) for n in range(count)))


def labelled(count):
    return [Document(str(n), "x", (Entity(f"L{n}", ((0, 1),)),)) for n in range(count)]


def test_a_page_grows_in_proportion_to_an_entitys_fragments():
    small, large = (len(view(fragments(count)).to_html()) for count in (MAX_FRAGMENTS // 4, MAX_FRAGMENTS))
    assert large < 4.2 * small


def test_a_page_does_not_repeat_a_long_label_under_every_word():
    document = Document("a", "x " * 500, (Entity("L" * 10_000, ((0, 999),)),))
    assert len(view(document).to_html()) < 500 * 300


def test_predictions_with_too_many_fragments_are_refused():
    document = fragments(MAX_FRAGMENTS + 1)
    with pytest.raises(BartNerError, match="an entity has 1,001 fragments; the limit is 1,000"):
        attach_entities(document, document.to_row()["entities"])


@pytest.mark.parametrize(
    ("command", "limit"),
    [("view {0}", MAX_DRAWN_NESTING), ("score {0} {0}", MAX_NESTING), ("inspect {0} --model {1}", MAX_NESTING)],
)
def test_nesting_is_refused_past_its_limit(bartner, backbone, tmp_path, command, limit):
    for depth, status in ((limit, 0), (limit + 1, 1)):
        write_documents([nested(depth)], tmp_path / "deep.jsonl")
        outcome = bartner(*command.format(tmp_path / "deep.jsonl", backbone).split(), *["--json"] * (limit > 100))
        assert outcome.status == status
    assert f"document 'a': more than {limit:,} entities reach over character 0" in outcome.err


def test_the_tables_of_many_labels_take_memory_in_proportion(capsys):
    peaks = []
    for count in (60, 240):
        report = score_documents(labelled(count), labelled(count), resamples=0)
        tracemalloc.start()
        print_report({"confusion": report["confusion"]}, as_json=False, console=Console(width=100))
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[1] < 4.5 * peaks[0]


def test_a_long_table_is_cut_and_says_so(capsys):
    report = {"rows": [{"text": "x" * 5000}] + [{"text": "y"}] * 1200}
    print_report(report, as_json=False)
    shown = capsys.readouterr().out
    assert "and 201 more; --json has them all" in shown and shown.count("x") < 400


def test_an_audit_goes_through_the_labels_once_and_not_for_each_document():
    class Labels(list):
        passes = 0

        def __iter__(self):
            self.passes += 1
            return super().__iter__()

    processor = BartNerProcessor(tiny.tiny_tokenizer(), ["none"])
    processor.labels = Labels(f"L{n}" for n in range(50))
    assert audit({"all": labelled(50)}, processor)["best_possible_recall"] == 1
    assert processor.labels.passes == 1
