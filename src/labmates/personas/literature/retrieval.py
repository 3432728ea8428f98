"""Finding what each of several personas should read, so that they differ before they speak."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from sqlalchemy import select

from labmates.personas.literature.graph.paths import WIDENED, widened
from labmates.personas.literature.library import Library
from labmates.personas.literature.source import Source
from labmates.personas.profile import Profile
from labmates.storage.index import Query, Vector
from labmates.storage.tables.library import Paper

SHARED = 2
"""How many of the best passages go to everyone."""
DEALT = 4
"""How many more each persona gets for itself."""
FROM_FILES = 40
INTEREST = 0.5
"""The weight of a persona's interests, where the question's is 1."""
_PASSAGES_PER_HIT = 20


@dataclass(frozen=True)
class Hand:
    """A persona's passages, best first."""

    shared: Sequence[Source] = ()
    own: Sequence[Source] = ()

    @property
    def all(self) -> list[Source]:
        """Both kinds."""
        return [*self.shared, *self.own]

    def with_shared(self, more: Sequence[Source]) -> Hand:
        """The hand with further passages for everyone, none of them twice."""
        ids = {source.passage.id for source in more}
        return Hand([*self.shared, *more], [s for s in self.own if s.passage.id not in ids])


def from_library(
    library: Library, question: str, personas: Sequence[Profile], attached: Sequence[int]
) -> dict[str, Hand]:
    """Each persona's passages from the common shelf and its own, but for the attached papers."""
    apart = library.off_shelf([persona.handle for persona in personas])
    without = {handle: [*attached, *papers] for handle, papers in apart.items()}
    hands = _hands(library, question, personas, DEALT, None, without)
    if not hands:
        return hands
    best = next(iter(hands.values())).shared
    seeds = [source.paper for source in best]
    joined = widened(library, question, seeds, [*without[None], *(paper.id for paper in seeds)])
    return {handle: hand.with_shared(joined) for handle, hand in hands.items()}


def from_files(
    library: Library, question: str, personas: Sequence[Profile], attached: Sequence[int]
) -> dict[str, Hand]:
    """Each persona's passages from the attached papers, for when they don't fit whole."""
    return _hands(library, question, personas, FROM_FILES, attached, {})


def search_all(library: Library, text: str) -> list[Source]:
    """The ten best papers of every shelf. A version that awaits a decision is on none."""
    waiting = library.records.rows(select(Paper.id).where(Paper.replaces_id.is_not(None)))
    return best_papers(library, text, 10, [row.id for row in waiting])


def best_papers(library: Library, text: str, count: int, without: Collection[int]) -> list[Source]:
    """The best papers, each by its best passage. The last places go to what the graph adds."""
    library.align_vectors()
    query = Query(
        text, library.embedder.embed_query(text), count * _PASSAGES_PER_HIT, None, without
    )
    hits = library.by_paper(library.index.search([query])[0], count)
    if len(hits) < count:
        return hits
    kept = hits[:-WIDENED]
    seeds, shown = [hit.paper for hit in kept[:SHARED]], [hit.paper.id for hit in kept]
    joined = widened(library, text, seeds, [*without, *shown])
    rest = [hit for hit in hits[-WIDENED:] if all(hit.paper.id != j.paper.id for j in joined)]
    return [*kept, *joined, *rest][:count]


def unseen_passages(
    library: Library, text: str, count: int, without: Collection[int], seen: Collection[str]
) -> list[Source]:
    """The best passages whose text is not `seen`. Several may be of one paper."""
    query = Query(text, library.embedder.embed_query(text), count + len(seen), None, without)
    (ranking,) = library.find([query])
    return [source for source in ranking if source.passage.text not in seen][:count]


def _hands(
    library: Library,
    question: str,
    personas: Sequence[Profile],
    each: int,
    only: Sequence[int] | None,
    without: Mapping[str | None, Sequence[int]],
) -> dict[str, Hand]:
    asked = library.embedder.embed_query(question)
    depth = SHARED + each * len(personas)
    queries = [Query(question, asked, SHARED, only, without.get(None, ()))] + [
        Query(
            question,
            _leaning(asked, library.embedder.embed_query(p.interests)),
            depth,
            only,
            without.get(p.handle, ()),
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
