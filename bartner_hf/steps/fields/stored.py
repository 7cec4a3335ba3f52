"""fields.json: the fields that a model's folder remembers, and what it learned of each."""

import os
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, FiniteFloat, ValidationError

from ...model.errors import BartNerError
from ...starters import FIELDS_FILE


class StoredFields(BaseModel):
    """`model` is the Hub id of the network, if the folder does not hold it. `weights` are added to the usual ones."""

    format: Literal[1] = 1
    fields: list[str]
    rows: str | None = None
    date_order: str | None = None
    decimal_mark: str | None = None
    model: str | None = None
    weights: dict[str, dict[str, FiniteFloat]]


def stored_fields(model: str | os.PathLike) -> StoredFields | None:
    if not (path := Path(model, FIELDS_FILE)).is_file():
        return None
    try:
        return StoredFields.model_validate_json(path.read_bytes())
    except ValidationError as error:
        raise BartNerError(f"{path}: damaged, or from a later release: {error.errors()[0]['msg']}") from error
