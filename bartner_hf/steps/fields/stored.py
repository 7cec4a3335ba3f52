"""The fields that a workbook or a model's folder remembers, and what the model learned of each."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, FiniteFloat, ValidationError

from ...model.errors import BartNerError
from ...starters import FIELDS_FILE
from .spec import Field, parse_fields


class StoredFields(BaseModel):
    """`model` is the Hub id of the network, if the folder does not hold it."""

    format: Literal[1] = 1
    fields: list[str]
    rows: str | None = None
    date_order: str | None = None
    decimal_mark: str | None = None
    model: str | None = None
    weights: dict[str, dict[str, FiniteFloat]]

    @property
    def all_fields(self) -> tuple[Field, ...]:
        return parse_fields(filter(None, [*self.fields, self.rows]))

    def weights_for(self, fields: Sequence[Field]) -> dict[str, dict[str, float]]:
        """Those of the fields that were learned under the same name, and as the same kind."""
        known = {(each.name, each.kind) for each in self.all_fields}
        return {f.name: self.weights[f.name] for f in fields if (f.name, f.kind) in known and f.name in self.weights}


def stored_fields(model: str | os.PathLike) -> StoredFields | None:
    if not (path := Path(model, FIELDS_FILE)).is_file():
        return None
    try:
        return StoredFields.model_validate_json(path.read_bytes())
    except ValidationError as error:
        raise BartNerError(f"{path}: damaged, or from a later release: {error.errors()[0]['msg']}") from error
