"""The error and the warning that are meant for users."""

import warnings


class BartNerError(ValueError):
    """A mistake in the user's input or settings. The command line prints its message alone, without a traceback."""


class BartNerWarning(UserWarning):
    """Something that did not stop the work but that the user should know, such as a repair or a skipped record."""


def warn(message: str) -> None:
    warnings.warn(message, BartNerWarning, stacklevel=2)
