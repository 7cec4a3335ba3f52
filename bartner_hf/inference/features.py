"""The type of the pipeline's results, for `Dataset.map`."""

from datasets import Features, List, Value


def with_entities(features: Features, column: str = "entities") -> Features:
    """`features` and a column of results. Left to infer it, `map` fails when its first rows have no entities."""
    entity = {
        "entity_group": Value("string"),
        "score": Value("float64"),
        "word": Value("string"),
        "start": Value("int64"),
        "end": Value("int64"),
        "spans": List(List(Value("int64"))),
    }
    return Features({**features, column: List(entity)})
