"""The log of `serve`: a JSON object a line, or plain lines where a person is watching."""

import logging
import os
import sys

from pythonjsonlogger.json import JsonFormatter

from labmates.bot.failures import type_and_place

_FIELDS = {"levelname": "level", "name": "logger"}


def start_logging() -> None:
    """Send our own news, and every library's warnings, to standard error."""
    handler = logging.StreamHandler()
    handler.addFilter(_without_quotations)
    handler.setFormatter(
        logging.Formatter("%(asctime)s %(levelname)s %(message)s")
        if sys.stderr.isatty()
        else JsonFormatter([*_FIELDS, "message"], rename_fields=_FIELDS, timestamp="time")
    )
    logging.basicConfig(handlers=[handler], force=True)
    logging.captureWarnings(True)
    if not sys.stderr.isatty():
        os.environ["HF_HUB_DISABLE_PROGRESS_BARS"] = "1"  # They would come between the JSON lines.
    logging.getLogger("labmates").setLevel(logging.INFO)


def _without_quotations(record: logging.LogRecord) -> bool:
    """A library's arguments, further lines and exceptions may quote a message or a key."""
    if record.name.partition(".")[0] != "labmates":
        record.msg, record.args = str(record.msg).partition("\n")[0].partition(": ")[0], ()
    if record.exc_info and (error := record.exc_info[1]):
        record.msg, record.args = f"{record.getMessage()} {type_and_place(error)}", ()
    record.exc_info = None
    return True
