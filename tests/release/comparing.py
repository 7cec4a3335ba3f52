import json
from pathlib import Path

import pytest


def read(path):
    return json.loads(Path(path).read_bytes())


def rows(path, *, within=None):
    """Each line's value. The last digits of a score depend on the processor, and may differ by `within`."""
    number = (lambda text: pytest.approx(float(text), abs=within)) if within else float
    lines = Path(path).read_bytes().splitlines()
    return [json.loads(line, parse_float=number, object_hook=without_entity_text) for line in lines]


def without_entity_text(row):
    """Version 0.1.0 did not write it."""
    return {key: value for key, value in row.items() if key != "text" or "spans" not in row}


def assert_same_entities(ner, name, *, within=2e-4, **options):
    assert [ner(read("texts.json"), **options)] == rows(f"{name}_entities.json", within=within)
