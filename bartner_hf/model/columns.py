"""Tables and their columns as input. They are told by their attributes, since pandas may not be installed."""

from typing import Any

from .errors import BartNerError


def check_column(texts: Any) -> None:
    """Refuse a whole table, whose column names would pass for its texts, and a pandas column with a gap."""
    if (names := getattr(texts, "column_names", getattr(texts, "columns", None))) is not None:
        shown = ", ".join(map(repr, list(names)[:10]))
        raise BartNerError(f"a {type(texts).__name__} is a table: pass one column, as in table['text']. It has {shown}")
    if hasattr(texts, "isna") and hasattr(texts, "iloc") and (missing := texts.isna()).any():
        position = int(missing.argmax())
        raise BartNerError(
            f"row {texts.index[position]} (position {position}) has no text: use the column's .fillna('') or .dropna()"
        )
