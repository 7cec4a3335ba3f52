"""The manual's Python snippets run, and its links lead somewhere."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def run_snippets(page, **names):
    snippets = re.findall(r"```python\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)
    assert snippets
    for snippet in snippets:
        exec(snippet, names)
    return names


@pytest.mark.filterwarnings("ignore::bartner_hf.BartNerWarning")
def test_the_api_page(checkpoint, backbone):
    names = run_snippets(ROOT / "docs/api.md", MODEL=str(checkpoint), BACKBONE=str(backbone))
    assert names["loss"] > 0 and len(names["entities"]) == 2


@pytest.mark.network
def test_the_readme(checkpoint, tmp_path, monkeypatch):
    (tmp_path / "runs").mkdir()
    (tmp_path / "runs/mine").symlink_to(checkpoint)
    monkeypatch.chdir(tmp_path)
    names = run_snippets(ROOT / "README.md")
    assert [[8, 13], [25, 32]] in [each["spans"] for each in names["entities"] if each["word"] == "liver failure"]
    assert names["ner"]("We met in Oslo.")[0]["spans"] == [[10, 14]]


@pytest.mark.network
def test_the_starters_page():
    processor = run_snippets(ROOT / "docs/starters.md")["processor"]
    assert processor.labels == ["Drug", "ADR"] and processor.see_layout


@pytest.mark.network
def test_the_pages_of_other_libraries():
    names = run_snippets(ROOT / "docs/spacy.md")
    assert ("disease", ["liver", "failure"]) in [each[:2] for each in names["found"]]
    assert names["answers"] == {"negated": True}
    assert names["table"]["word"].tolist() == ["Anna Berg", "Oslo"]
    assert run_snippets(ROOT / "docs/redaction.md")["clean"] == [
        "[PERSON_1] lives in [LOCATION_1]. Write to [EMAIL_ADDRESS_1]."
    ]


@pytest.mark.network
def test_the_attributes_page():
    names = run_snippets(ROOT / "docs/attributes.md")
    assert names["problems"] == [] and names["doses"] == [("aspirin", "81 mg")]
    assert "asthma" in [each["word"] for each in names["found"]]


@pytest.mark.network
def test_the_linking_page(tmp_path, monkeypatch):
    page = ROOT / "docs/linking.md"
    (tmp_path / "diseases.csv").write_text(
        re.findall(r"```csv\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)[0]
    )
    monkeypatch.chdir(tmp_path)
    links = {each["word"]: each["link"]["id"] for each in run_snippets(page)["linked"]}
    assert links == {"liver failure": "K72", "kidney failure": "N19"}


@pytest.mark.network
def test_the_method_page():
    page = ROOT / "docs/method.md"
    assert f"# {run_snippets(page)['target'].tolist()} is" in page.read_text(encoding="utf-8")


def test_imports_point_down_the_architecture_pages_table():
    folders = re.findall(r"^\| `(\w+)/` \|", (ROOT / "docs/architecture.md").read_text(encoding="utf-8"), re.MULTILINE)
    assert set(folders) == {path.parent.name for path in ROOT.glob("bartner_hf/*/__init__.py")}
    for row, folder in enumerate(folders):
        for path in (ROOT / "bartner_hf" / folder).rglob("*.py"):
            to_the_top = r"\." * len(path.relative_to(ROOT / "bartner_hf").parts)
            imported = re.findall(rf"from {to_the_top}(\w+)", path.read_text(encoding="utf-8"))
            assert not set(imported) & set(folders[:row]), path


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]
