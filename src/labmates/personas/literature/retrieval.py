"""Finding what each of several personas should read, so that they differ before they speak."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from labmates.personas.literature.library import Library
from labmates.personas.literature.source import Source
from labmates.personas.profile import Profile
from labmates.storage.index import Query, Vector

SHARED = 2
"""How many of the best passages go to everyone."""
DEALT = 4
"""How many more each persona gets for itself."""
FROM_FILES = 40
INTEREST = 0.5
"""The weight of a persona's interests, where the question's is 1."""


@dataclass(frozen=True)
class Hand:
    """A persona's passages, best first."""

    shared: Sequence[Source] = ()
    own: Sequence[Source] = ()

    @property
    def all(self) -> list[Source]:
        """Both kinds."""
        return [*self.shared, *self.own]


def from_library(
    library: Library, question: str, personas: Sequence[Profile], attached: Sequence[int]
) -> dict[str, Hand]:
    """Each persona's passages from the papers that are not attached to the issue."""
    without = [*attached, *library.off_shelf()]
    return _hands(library, question, personas, DEALT, only=None, without=without)


def from_files(
    library: Library, question: str, personas: Sequence[Profile], attached: Sequence[int]
) -> dict[str, Hand]:
    """Each persona's passages from the attached papers, for when they don't fit whole."""
    return _hands(library, question, personas, FROM_FILES, only=attached, without=())


def _hands(
    library: Library,
    question: str,
    personas: Sequence[Profile],
    each: int,
    only: Sequence[int] | None,
    without: Sequence[int],
) -> dict[str, Hand]:
    asked = library.embedder.embed_query(question)
    depth = SHARED + each * len(personas)
    queries = [Query(question, asked, SHARED, only, without)] + [
        Query(
            question,
            _leaning(asked, library.embedder.embed_query(p.interests)),
            depth,
            only,
            without,
        )
        for p in personas
    ]
    best, *rankings = library.find(queries)
    dealt = _dealt({p.handle: r for p, r in zip(personas, rankings, strict=True)}, best, each)
    return {handle: Hand(best, own) for handle, own in dealt.items()}


def _leaning(question: Vector, interests: Vector) -> Vector:
    mixed = question + INTEREST * interests
    return np.asarray(mixed / np.linalg.norm(mixed), dtype=np.float32)


def _dealt(
    rankings: Mapping[str, Sequence[Source]], shared: Sequence[Source], each: int
) -> dict[str, list[Source]]:
    """In turn, each takes its best passage that nobody has yet."""
    taken = {source.passage.id for source in shared}
    piles = {handle: iter(ranking) for handle, ranking in rankings.items()}
    hands: dict[str, list[Source]] = {handle: [] for handle in rankings}
    for _ in range(each):
        for handle, pile in piles.items():
            if source := next((s for s in pile if s.passage.id not in taken), None):
                taken.add(source.passage.id)
                hands[handle].append(source)
    return hands
