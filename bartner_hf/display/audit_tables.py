"""Arranges the audit of a corpus for `print_report`."""

from collections.abc import Mapping
from typing import Any

from ..model.entities import SHAPES

_TITLES = {"label": "labels", "attribute": "attributes that hold", "relation": "relations that hold"}
_FIGURES = ("documents", "sentences", "words", "entities", *SHAPES, "inexpressible", "best_possible_recall")


def audit_tables(report: Mapping[str, Any]) -> dict[str, Any]:
    """The report as tables with a column for each split."""
    parts = dict(report["splits"]) | {"all": report}

    def rows(heading: str, columns: Mapping[str, Mapping[str, Any]], absent: object) -> list[dict[str, Any]]:
        return [
            {heading: key} | {name: absent if cells.get(key) is None else cells[key] for name, cells in columns.items()}
            for key in columns["all"]
        ]

    shown = (*_FIGURES, *["relations_out_of_reach"] * bool(report["relations"]))
    figures = {name: {key.replace("_", " "): part[key] for key in shown} for name, part in parts.items()}
    lost = [
        row | {"spans": ";".join(f"{start}-{end}" for start, end in row["spans"])}
        for row in report["inexpressible_entities"]
    ]
    tables = {
        "counts": rows("", figures, ""),
        **{
            title: rows(kind, {name: part[f"{kind}s"] for name, part in parts.items()}, 0)
            for kind, title in _TITLES.items()
        },
        "mean outputs an entity": rows("representation", {n: part["mean_length"] for n, part in parts.items()}, ""),
        "texts that are in two splits": report["overlap"],
        "entities that cannot be expressed": lost,
    }
    return {title: table for title, table in tables.items() if table}
