"""Widening a search's hits along the graph."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from sqlalchemy import Integer, Text, bindparam, func, or_, select

from labmates.personas.literature.library import Library
from labmates.personas.literature.source import DRAFT, Source, short_name
from labmates.storage.index import Query, vector_from
from labmates.storage.records import Prepared, Records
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

_SEEDS = bindparam("seeds", type_=Integer, expanding=True)
_ENTITIES = bindparam("entities", type_=Text, expanding=True)
_CITATIONS = (
    select(CitedName.paper_id, PaperName.paper_id)
    .distinct()
    .join(PaperName, PaperName.name == CitedName.name)
)
_CITING = Prepared(_CITATIONS.where(CitedName.paper_id.in_(_SEEDS)))
_CITED = Prepared(_CITATIONS.where(PaperName.paper_id.in_(_SEEDS)))
_MENTIONS = select(Mention.entity, Mention.paper_id)
_OWN_MENTIONS = Prepared(_MENTIONS.where(Mention.paper_id.in_(_SEEDS)))
_RARE = (
    select(Mention.entity)
    .where(Mention.entity.in_(_ENTITIES))
    .group_by(Mention.entity)
    .having(func.count().between(2, COMMON))
)
_RARE_MENTIONS = Prepared(_MENTIONS.where(Mention.entity.in_(_RARE)))
_RELATIONS = Prepared(
    select(Relation.paper_id, Relation.subject, Relation.verb, Relation.target)
    .where(or_(Relation.subject.in_(_ENTITIES), Relation.target.in_(_ENTITIES)))
    .order_by(Relation.id)
    .limit(50)
)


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
    for citing, cited in records.run(_CITING, seeds=seeds):
        yield Link(0.6, citing, cited, "cites")
    for citing, cited in records.run(_CITED, seeds=seeds):
        yield Link(0.6, cited, citing, "is cited by")


def _by_entity(records: Records, seeds: list[int]) -> Iterator[Link]:
    if not (own := records.run(_OWN_MENTIONS, seeds=seeds)):
        return
    routes = {entity: (seed, f"“{entity}”") for entity, seed in own}
    routes |= _through_relations(records, routes)
    papers: defaultdict[str, list[int]] = defaultdict(list)
    for entity, paper in records.run(_RARE_MENTIONS, entities=list(routes)):
        papers[entity].append(paper)
    for entity, discussing in papers.items():
        seed, how = routes[entity]
        yield from (Link(1 / len(discussing) ** 0.5 / 2, seed, paper, how) for paper in discussing)


def _through_relations(
    records: Records, routes: dict[str, tuple[int, str]]
) -> dict[str, tuple[int, str]]:
    """The entities at the ends of each relation that touches one of these, from any paper."""
    return {
        far: (routes[near][0], f"“{r.subject}” {r.verb} “{r.target}”")
        for r in records.run(_RELATIONS, entities=list(routes))
        for near, far in ((r.subject, r.target), (r.target, r.subject))
        if near in routes and (far not in routes or r.paper_id == routes[far][0])
    }
