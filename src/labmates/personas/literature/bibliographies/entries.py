"""What a reader makes of each entry of a file."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from labmates.personas.literature.identifiers import Identifier, identifiers_in
from labmates.personas.literature.works import Work


class UnreadableError(ValueError):
    """An entry that gives no work. The message completes "line 12 …"."""


@dataclass(frozen=True)
class Entry:
    """An entry that has been found, and so counted, but not yet read."""

    where: str
    """Such as "line 12"."""
    read: Callable[[], Work]


def with_links(named: tuple[Identifier, ...], *links: str) -> tuple[Identifier, ...]:
    """An entry's identifiers, and those of other schemes that its links give.

    A DOI in a link never adds to one in a field: a publisher's link can end in more than the DOI.
    """
    by_scheme = {each.scheme: each for each in named}
    for each in identifiers_in(" ".join(links)):
        by_scheme.setdefault(each.scheme, each)
    return tuple(by_scheme.values())


def says_retracted(*notes: str) -> bool:
    """Whether a note or a type marks the work itself, rather than a notice about another."""
    return any(re.search(r"(?i)(?:^|[;:]\s?)retracted\b", note) for note in notes)
