"""Libraries that only one feature needs."""

from importlib.util import find_spec

from .model.errors import BartNerError


def require(extra: str, *modules: str) -> None:
    if missing := [name for name in modules if find_spec(name) is None]:
        raise BartNerError(f'this needs {missing[0]}. In a checkout of bartner_hf, run: pip install ".[{extra}]"')
