import pytest

from bartner_hf.corpora import write_documents
from tests.evaluation.builders import sentence


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_documents([sentence("a", ("A", [0, 2]), ("B", [4]), length=5)], "gold.jsonl")
    write_documents([sentence("z")], "other.jsonl")
    (tmp_path / "rows.jsonl").write_text('{"entities": [{"label": "B", "words": [0, 2]}]}\n')


def test_it_writes_a_page(bartner, tmp_path):
    assert bartner("view", "gold.jsonl", "--labels", "B", "--output", "page.html").status == 0
    page = (tmp_path / "page.html").read_text(encoding="utf-8")
    assert "B (1)" in page
    assert "A (1)" not in page


def test_it_compares_with_gold(bartner, tmp_path):
    assert bartner("view", "rows.jsonl", "--gold", "gold.jsonl", "--output", "page.html").status == 0
    page = (tmp_path / "page.html").read_text(encoding="utf-8")
    assert "B, should be A (1/2)" in page
    assert "missed B" in page


def test_without_a_page_it_prints(bartner):
    assert bartner("view", "gold.jsonl").out == "a\nw0 w1 w2 w3 w4\n━━┄┄┄┄━━ A  ━━ B\n"


def test_errors_are_shown_in_a_terminal(bartner):
    assert bartner("view", "rows.jsonl", "--gold", "gold.jsonl").out.splitlines() == [
        "a",
        "w0 w1 w2 w3 w4",
        "            ━━ missed B",
        "━━┄┄┄┄━━ B, should be A",
        "",
        "0 right, 1 mislabelled, 1 missed, 0 spurious",
    ]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("other.jsonl --gold gold.jsonl --output page.html", "the ids differ"),
        (
            "rows.jsonl --gold gold.jsonl --labels a --output page.html",
            "no entity has the label a; the labels are: A, B",
        ),
        ("gold.jsonl --labels B,C --output page.html", "no entity has the label C"),
        ("rows.jsonl --output page.html", "give their corpus with --gold"),
        ("gold.jsonl --output other.jsonl", "the output is a page"),
        ("gold.jsonl --output ./gold.jsonl", "would replace the input"),
    ],
)
def test_a_mistake_writes_nothing(bartner, tmp_path, arguments, message):
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    outcome = bartner("view", *arguments.split())
    assert outcome.status == 1
    assert message in outcome.err
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before
