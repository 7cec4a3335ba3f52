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
    assert "B, should be A" in page
    assert "missed B" in page


def test_without_a_page_it_prints(bartner):
    assert bartner("view", "gold.jsonl").out == "a\nw0 w1 w2 w3 w4\n━━┄┄┄┄━━ A  ━━ B\n"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("other.jsonl --gold gold.jsonl --output page.html", "the ids differ"),
        ("rows.jsonl --output page.html", "give their corpus with --gold"),
        ("rows.jsonl --gold gold.jsonl", "needs --output"),
        ("gold.jsonl --output ./gold.jsonl", "one of the inputs"),
    ],
)
def test_a_mistake_writes_nothing(bartner, tmp_path, arguments, message):
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    outcome = bartner("view", *arguments.split())
    assert outcome.status == 1
    assert message in outcome.err
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before
