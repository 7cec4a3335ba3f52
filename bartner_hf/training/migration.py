"""Brings a stored recipe up to date as it is opened. Nothing after this knows its age."""

from collections.abc import Mapping
from warnings import warn

from ..model.errors import BartNerWarning

DROPPED = ("made_up_lists", "masked_subwords")


def migrated(settings: Mapping[str, object], where: str) -> dict[str, object]:
    for key in DROPPED:
        if settings.get(key):
            warn(f"{where}: {key} was dropped, since it gained nothing: this run is without it", BartNerWarning, 1)
    current = {key: value for key, value in settings.items() if key not in DROPPED}
    if current.get("span_scorer"):  # from before there was a verifier
        current.setdefault("verifier", False)
    return current
