"""Logging a failure without logging what anyone wrote."""

import logging
import traceback

from labmates.errors import LabmatesError

log = logging.getLogger(__name__)


def log_failure(error: BaseException) -> None:
    """Another error's own words could quote a message, so only its type and place are logged."""
    if isinstance(error, LabmatesError):
        log.warning("%s", error)
    else:
        where = "".join(traceback.format_tb(error.__traceback__))
        log.error("%s\n%s", type(error).__name__, where)
