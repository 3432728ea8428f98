"""The failures that a person is told about."""

from collections.abc import Iterable
from difflib import get_close_matches


class LabmatesError(Exception):
    """A failure whose message, one line of plain text, names the cause and the fix."""


class UsageError(LabmatesError):
    """The request itself is wrong, so repeating it will not help."""


def did_you_mean(word: str, known: Iterable[str], prefix: str = "", cutoff: float = 0.7) -> str:
    """A sentence that suggests the nearest known word, or nothing if none is near."""
    word, known = word.casefold(), list(known)
    nearest = get_close_matches(word, known, n=1, cutoff=cutoff)
    nearest += [other for other in known if _is_short_for(word, other)]
    return f" Did you mean {prefix}{nearest[0]}?" if nearest else ""


def _is_short_for(word: str, other: str) -> bool:
    """Slips that difflib misses, as it has too few letters to go on: "stats" and "mpa"."""
    begins_it = len(stem := word.removesuffix("s")) >= 3 and other.startswith(stem)
    return begins_it or (len(word) <= 4 and sorted(word) == sorted(other))
