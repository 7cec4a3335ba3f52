"""Inputs made of the sentences that the tiny model knows, and checks of what comes out."""

import json

from tests import tiny


def records(count):
    return [{"id": f"d{n}", "text": tiny.DOCUMENTS[n % len(tiny.DOCUMENTS)].text, "n": n} for n in range(count)]


def write_lines(path, rows):
    """A string stands for itself, so that a line can be damaged."""
    path.write_text("".join((row if isinstance(row, str) else json.dumps(row)) + "\n" for row in rows))
    return path


def read_lines(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def found(entities):
    return [(entity["label"], [list(span) for span in entity["spans"]]) for entity in entities]


def known(text):
    """The entities that the tiny model has learnt for a text."""
    document = next(document for document in tiny.DOCUMENTS if document.text == text)
    return found(document.to_row()["entities"])


def assert_tagged(rows, inputs):
    assert [{key: value for key, value in row.items() if key != "entities"} for row in rows] == inputs
    assert [found(row["entities"]) for row in rows] == [known(row["text"]) for row in inputs]
