"""Turning any failure into a line that a person can be told."""

import logging
from traceback import format_tb

from labmates.errors import LabmatesError

logger = logging.getLogger(__name__)


def as_told(error: Exception) -> LabmatesError:
    """The error itself if it is ours. Any other is logged, without the text that it may quote."""
    while isinstance(error, ExceptionGroup):
        error = error.exceptions[0]
    if isinstance(error, LabmatesError):
        return error
    kind = type(error).__name__
    logger.error("Unexpected %s\n%s", kind, "".join(format_tb(error.__traceback__)))
    return LabmatesError(
        f"Something went wrong inside labmates ({kind}). Try again; if it recurs, "
        "the log says where."
    )
