"""Widening a search's hits along the graph."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from sqlalchemy import func, or_, select

from labmates.personas.literature.library import Library
from labmates.personas.literature.source import DRAFT, Source, short_name
from labmates.storage.index import Query, vector_from
from labmates.storage.records import Records
from labmates.storage.tables.graph import CitedName, Mention, PaperName, Relation
from labmates.storage.tables.library import Paper

WIDENED = 2
"""How many papers the graph adds to a search."""
COMMON = 25
"""An entity that more papers discuss joins none of them in particular."""
CANDIDATES = 10
LINK_WEIGHT = 0.5
"""What the closest link is worth, beside a passage's likeness to the question."""
LEAST_LIKENESS = 0.1


class Link(NamedTuple):
    """An edge from a paper that the search found to one that it did not."""

    weight: float
    seed: int
    paper: int
    how: str


def widened(
    library: Library, question: str, seeds: Sequence[Paper], without: Collection[int]
) -> list[Source]:
    """The best passages of the papers that are closest to these, and bear on the question."""
    # A draft goes unnamed, since the path outlives a file that is deleted.
    names = {paper.id: DRAFT if paper.draft else short_name(paper) for paper in seeds}
    links = _links(library.records, list(names), set(without))
    strength = {paper: min(1, sum(link.weight for link in to)) for paper, to in links.items()}
    nearest = sorted(strength, key=strength.__getitem__, reverse=True)[:CANDIDATES]
    if not nearest:
        return []
    asked = library.embedder.embed_query(question)
    ranking = library.index.search([Query(question, asked, 5 * CANDIDATES, only=nearest)])[0]
    scores = {
        source: likeness + LINK_WEIGHT * strength[source.paper.id]
        for source in library.by_paper(ranking, CANDIDATES)
        if (likeness := vector_from(source.passage.vector or b"") @ asked) >= LEAST_LIKENESS
    }
    best = sorted(scores, key=scores.__getitem__, reverse=True)[:WIDENED]
    return [
        replace(source, path=f"{names[link.seed]} → {link.how} → {short_name(source.paper)}")
        for source in best
        for link in [max(links[source.paper.id])]
    ]


def _links(records: Records, seeds: list[int], without: set[int]) -> dict[int, list[Link]]:
    links: defaultdict[int, list[Link]] = defaultdict(list)
    with records.atomically():
        for link in (*_by_citation(records, seeds), *_by_entity(records, seeds)):
            if link.paper not in without:
                # The best hit's neighbours count for more than the next one's.
                weight = link.weight / (1 + seeds.index(link.seed))
                links[link.paper].append(link._replace(weight=weight))
    return links


def _by_citation(records: Records, seeds: list[int]) -> Iterator[Link]:
    pairs = select(CitedName.paper_id, PaperName.paper_id).distinct()
    pairs = pairs.join(PaperName, PaperName.name == CitedName.name)
    for citing, cited in records.rows(pairs.where(CitedName.paper_id.in_(seeds))):
        yield Link(0.6, citing, cited, "cites")
    for citing, cited in records.rows(pairs.where(PaperName.paper_id.in_(seeds))):
        yield Link(0.6, cited, citing, "is cited by")


def _by_entity(records: Records, seeds: list[int]) -> Iterator[Link]:
    own = records.rows(select(Mention.entity, Mention.paper_id).where(Mention.paper_id.in_(seeds)))
    routes = {entity: (seed, f"“{entity}”") for entity, seed in own}
    routes |= _through_relations(records, routes)
    rare = select(Mention.entity).where(Mention.entity.in_(routes)).group_by(Mention.entity)
    rare = rare.having(func.count().between(2, COMMON))
    papers: defaultdict[str, list[int]] = defaultdict(list)
    mentions = select(Mention.entity, Mention.paper_id).where(Mention.entity.in_(rare))
    for entity, paper in records.rows(mentions):
        papers[entity].append(paper)
    for entity, discussing in papers.items():
        seed, how = routes[entity]
        yield from (Link(1 / len(discussing) ** 0.5 / 2, seed, paper, how) for paper in discussing)


def _through_relations(
    records: Records, routes: dict[str, tuple[int, str]]
) -> dict[str, tuple[int, str]]:
    """The entities at the ends of each relation that touches one of these, from any paper."""
    touching = or_(Relation.subject.in_(routes), Relation.target.in_(routes))
    return {
        far: (routes[near][0], f"“{r.subject}” {r.verb} “{r.target}”")
        for r in records.all(Relation, touching, limit=50)
        for near, far in ((r.subject, r.target), (r.target, r.subject))
        if near in routes and (far not in routes or r.paper_id == routes[far][0])
    }
