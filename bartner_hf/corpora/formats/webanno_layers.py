"""The header of WebAnno TSV 3: which of its columns hold the labels of entities."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from ...files.folders import listed
from ..reading import ReadState

FIRST_COLUMN = 3  # after the token's number, offsets and text
_LAYER = re.compile(r"#T_(SP|CH|RL)=(.*)")

_BUILT_IN = re.compile(r"(de\.tudarmstadt\.ukp\.dkpro|org\.dkpro)\.")
_LABEL_NAMES = ("value", "label", "type", "entitytype", "entity_type", "category", "class", "tag", "entity")
_FLAG = re.compile(r"_|((true|false)(\[\d+\])?\|?)+")


@dataclass(frozen=True)
class LabelColumn:
    """Without a feature, the layer's name is the label."""

    index: int
    layer: str
    feature: str | None


def label_columns(
    header: Sequence[str], rows: Sequence[list[str]], reading: ReadState
) -> tuple[list[LabelColumn], int]:
    """A column for each layer of entities, and the number of columns."""
    width = FIRST_COLUMN
    chosen: list[LabelColumn] = []
    names: list[str] = []
    for kind, declaration in (match.groups() for line in header if (match := _LAYER.match(line))):
        path, *features = declaration.strip().split("|")
        layer, first = path.rpartition(".")[2], width
        width += len(features) or 1
        # A link to another annotation takes two columns: its role, then its target.
        links = {index + step for index, name in enumerate(features) if name.startswith("ROLE_") for step in (0, 1)}
        columns = [LabelColumn(first + i, layer, name) for i, name in enumerate(features) if name and i not in links]
        names += [f"{layer}.{column.feature}" for column in columns if kind == "SP"] or [layer] * (kind == "SP")
        if reading.columns:
            named = [column for column in columns if f"{layer}.{column.feature}" in reading.columns]
            is_wanted = bool(named) or layer in reading.columns
        else:
            named, is_wanted = [], layer == "NamedEntity" or not _BUILT_IN.match(path)
        if kind == "SP" and is_wanted:
            chosen += named or [_label_column(columns, rows, reading) or LabelColumn(first, layer, None)]
        elif not reading.columns:
            reading.note(f"files whose layer {layer[:80]} holds no entities and was left out")
    if unknown := set(reading.columns or ()) - {*names, *(name.partition(".")[0] for name in names)}:
        # A layer that has no annotation in a document is not in its header, so this is no error.
        reading.note(f"files without {listed(sorted(unknown))}", name=f"it has {listed(names) or 'no span layer'}")
    return chosen, width


def _label_column(columns: list[LabelColumn], rows: Sequence[list[str]], reading: ReadState) -> LabelColumn | None:
    by_name = {str(column.feature).lower(): column for column in columns}
    if name := next((name for name in _LABEL_NAMES if name in by_name), None):
        return by_name[name]
    columns = [c for c in columns if not all(_FLAG.fullmatch(row[c.index]) for row in rows if c.index < len(row))]
    if len(columns) > 1:
        first, *others = (f"{column.layer}.{column.feature}"[:80] for column in columns)
        reading.note(
            f"files whose labels were taken from {first} but may be in {listed(others)} (choose with --columns)"
        )
    return columns[0] if columns else None
