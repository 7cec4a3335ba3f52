import io
import json

from rich.console import Console

from bartner_hf.display.report import print_report
from bartner_hf.evaluation import score_documents
from tests.evaluation.builders import sentence


def rows(report, width=100):
    stream = io.StringIO()
    print_report(report, as_json=False, console=Console(file=stream, width=width))
    return [" ".join(line.split()) for line in stream.getvalue().splitlines()]


def test_tables_show_labels_as_text():
    label = "[/b]\x1b:smile:"
    gold, predicted = sentence("1", (label, [0]), ("B", [1])), sentence("1", (label, [0], 0.98769), (label, [1], 0.2))
    lines = rows(score_documents([gold], [predicted]))
    assert "strict 50.00 50.00 50.00 1 1 1" in lines
    assert "[/b]␛:smile: 50.00 100.00 66.67 1 1 0" in lines
    assert "gold \\ predicted B [/b]␛:smile: (missed)" in lines
    assert "Best threshold: 0.9876, for F1 66.67. Choose it on dev, not on test." in lines
    assert not any(line.startswith("nested") for line in lines)


def test_a_matrix_too_wide_for_the_terminal_becomes_a_list():
    gold = sentence("1", *((f"Long_label_{n}", [n]) for n in range(8)))
    lines = rows(score_documents([gold], [sentence("1", ("Long_label_1", [0]))]), width=80)
    assert {"Long_label_0 Long_label_1 1", "Long_label_7 (missed) 1"} <= set(lines)


def test_a_callers_own_keys_are_printed_too(capsys):
    report = {"precision": 1.0, "recall": 0.5, "f1": 2 / 3, "seconds": 1.5, "invalid_outputs": {"E1": 0.0031}}
    report["by_position"] = [{"position": 1, "recall": 0.9}]
    expected = {"strict 100.00 50.00 66.67", "seconds 1.5000", "E1 0.0031", "by position", "1 0.9000"}
    assert expected <= set(rows(report))
    print_report(report, as_json=True)
    assert json.loads(capsys.readouterr().out) == report
