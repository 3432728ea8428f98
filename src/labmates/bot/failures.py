"""What a person is told of a failure, and what the log is."""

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
    log_failure(error)
    return LabmatesError(
        f"Something went wrong inside labmates ({type(error).__name__}). Try again; if it recurs, "
        "the log says where."
    )


def log_failure(error: BaseException) -> None:
    """Log a failure that nobody can be told of."""
    if isinstance(error, LabmatesError):
        logger.warning("%s", error)
    else:
        logger.error("Unexpected %s", type_and_place(error))


def type_and_place(error: BaseException) -> str:
    """All that may be logged of another's error, whose own words could quote a message."""
    return f"{type(error).__name__}\n{''.join(format_tb(error.__traceback__))}"
