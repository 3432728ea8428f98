"""The failures that a person is told about."""

from collections.abc import Iterable
from difflib import get_close_matches


class LabmatesError(Exception):
    """A failure whose message, one line of plain text, names the cause and the fix."""


class UsageError(LabmatesError):
    """The request itself is wrong, so repeating it will not help."""


def did_you_mean(word: str, known: Iterable[str], prefix: str = "", cutoff: float = 0.7) -> str:
    """A sentence that suggests the nearest known word, or nothing if none is near."""
    nearest = get_close_matches(word.casefold(), list(known), n=1, cutoff=cutoff)
    return f" Did you mean {prefix}{nearest[0]}?" if nearest else ""
