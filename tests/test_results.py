"""Each row of the manual's results that names a card has that card's figures."""

import json
import re
from pathlib import Path
from statistics import fmean

import pytest

ROOT = Path(__file__).parents[1]
FIGURE = re.compile(r"\d+\.\d+")
CARD = re.compile(r"\(\.\./hub_cards/([\w-]+)/README\.md\)")


def rows_of(page):
    """The rows of a page's tables, each as a mapping from the headings to its cells."""
    for table in re.findall(r"(?:^\|.*\n)+", (ROOT / page).read_text(encoding="utf-8"), re.MULTILINE):
        headings, _, *rows = ([cell.strip() for cell in line.split("|")[1:-1]] for line in table.splitlines())
        yield from (dict(zip(headings, row, strict=True)) for row in rows)


def figures_of(card):
    """What a column may show, by its heading. Of several seeds, these are the means."""
    metrics = json.loads((ROOT / "hub_cards" / card / "metrics.json").read_text(encoding="utf-8"))
    metrics = metrics.get("all_seeds", metrics)
    test = metrics.get("test", metrics)  # a baseline's report is its test report
    figures = {"test": [test["f1"]], "dev": [metrics.get("dev", {}).get("f1")]}
    figures["interval"] = (test.get("interval") or {}).get("f1")
    figures |= {shape: [scores["f1"]] for shape, scores in test.get("shapes", {}).items()}
    for kind in {"attributes", "relations"} & test.keys():
        figures |= {name: [scores["f1"]] for name, scores in [(kind, test[kind]), *test[kind]["per_label"].items()]}
    domains = metrics.get("domains", {})
    for name, scores in domains.items():
        figures[name] = [scores["f1"]]
        figures |= {f"{name}, {shape}": [each["f1"]] for shape, each in scores.get("shapes", {}).items()}
    if domains:
        figures["mean"] = [fmean(scores["f1"] for name, scores in domains.items() if name != "cadec")]
    return figures


def assert_rounds_to(cell, ratios):
    shown = FIGURE.findall(cell)
    assert shown == [
        f"{100 * ratio:.{len(figure.partition('.')[2])}f}" for figure, ratio in zip(shown, ratios, strict=True)
    ]


MEASURED = [(named[1], row) for row in rows_of("docs/results.md") if (named := CARD.search(" ".join(row.values())))]


@pytest.mark.parametrize(("card", "row"), MEASURED, ids=[card for card, _ in MEASURED])
def test_a_row_has_its_cards_figures(card, row):
    figures = figures_of(card)
    cells = {heading: cell for heading, cell in row.items() if FIGURE.search(cell) and heading != "model"}
    assert cells
    for heading, cell in cells.items():
        assert_rounds_to(cell, figures[heading])


def test_every_card_has_a_row():
    assert {card for card, _ in MEASURED} == {path.parent.name for path in ROOT.glob("hub_cards/*/metrics.json")}


def test_the_readmes_headlines_are_the_cards_figures():
    rows = [row for row in rows_of("README.md") if "test F1" in row]
    assert rows
    for row in rows:
        assert_rounds_to(row["test F1"], figures_of(re.search(r"`([\w-]+)`", row["model"])[1])["test"])
