"""Adding papers to the graph: all of them by rules, and the cited ones by a model too."""

import asyncio
from collections.abc import Sequence

from sqlalchemy import select

from labmates.personas.generation import Call, Generator, Output
from labmates.personas.literature.graph.entities import MOST_WORDS, entities_in, words_in
from labmates.personas.literature.holdings import CLAUSE_END, title_name
from labmates.personas.literature.identifiers import identifiers_in
from labmates.personas.literature.library import Library
from labmates.personas.literature.source import Source
from labmates.personas.literature.works import DISTINCTIVE_TITLE_WORDS
from labmates.personas.prompts import tokens_in
from labmates.storage.index import Query
from labmates.storage.records import Records
from labmates.storage.tables.graph import CitedName, Mention, Relation
from labmates.storage.tables.library import Paper, Passage

PURPOSE = "relations"
"""The template, under which its calls are counted against their budget."""
MOST_RELATIONS = 10
PASSAGES_READ = 8
_BATCH = 100


class Statement(Output):
    """What a passage says of two entities."""

    subject: str
    verb: str
    target: str


class Statements(Output):
    """What the model makes of one paper."""

    statements: list[Statement]


def link_new_papers(records: Records) -> None:
    """Enter the entities and references of the papers that lack them, with no model. It blocks."""
    relations = records.rows(select(Relation.subject, Relation.target))
    known = {entity for pair in relations for entity in pair}
    while papers := records.all(Paper, ~Paper.in_graph, limit=_BATCH):
        for paper in papers:
            _link(records, paper, known)


def _link(records: Records, paper: Paper, known: set[str]) -> None:
    passages = records.all(Passage, Passage.paper_id == paper.id)
    body = [passage for passage in passages if passage.role != "references"]
    entities = entities_in(paper.title, [p.text for p in body], known) if body else {}
    cited = _cited_names(" ".join(p.text for p in passages if p.role == "references"))
    with records.atomically():
        # Its text may have been replaced meanwhile, or another job may have been first.
        unchanged = select(Passage.id).where(Passage.id.in_([p.id for p in passages[:1]])).exists()
        if records.change(paper, ~Paper.in_graph, *[unchanged] * bool(passages), in_graph=True):
            records.add(
                *(CitedName(paper_id=paper.id, name=name) for name in cited),
                *(_mention(body[place], entity) for entity, place in entities.items()),
            )


def _cited_names(references: str) -> set[str]:
    """Whatever in a reference list could be a title, and its identifiers."""
    clauses = CLAUSE_END.split(references)
    titles = (clause for clause in clauses if len(clause.split()) >= DISTINCTIVE_TITLE_WORDS)
    return {*map(title_name, titles), *map(str, identifiers_in(references))}


def _mention(passage: Passage, entity: str) -> Mention:
    return Mention(paper_id=passage.paper_id, passage_id=passage.id, entity=entity)


async def read_relations(generator: Generator, library: Library, paper: Paper) -> None:
    """Have a model read what a paper's opening and conclusions say of what, in one call."""
    whole = await asyncio.to_thread(library.whole, [paper.id])
    sources = sorted(whole, key=lambda source: source.passage.role == "body")[:PASSAGES_READ]
    window = (await generator.models.get()).window
    while len(sources) > 1 and tokens_in(" ".join(s.passage.text for s in sources)) > window // 2:
        sources.pop()
    values = {"title": paper.title, "sources": sources, "most": MOST_RELATIONS}
    # Before the call, so that a paper on which the model fails cannot use up the budget.
    library.records.change(paper, relations_read=True)
    read = await generator.generate(Call(PURPOSE, values, Statements))
    relations = filter(None, (_grounded(s, sources) for s in read.statements[:MOST_RELATIONS]))
    await asyncio.to_thread(_store, library, list(relations))


def _grounded(statement: Statement, sources: Sequence[Source]) -> Relation | None:
    """The statement, if one passage really names both its entities."""
    subject, target = (" ".join(words_in(name)) for name in (statement.subject, statement.target))
    if subject == target or not all(0 < len(e.split()) <= MOST_WORDS for e in (subject, target)):
        return None
    passages = (source.passage for source in sources)
    if passage := next((p for p in passages if _names(p, subject) and _names(p, target)), None):
        verb = " ".join(words_in(statement.verb)[:6])
        return Relation(
            paper_id=passage.paper_id,
            passage_id=passage.id,
            subject=subject,
            verb=verb,
            target=target,
        )
    return None


def _names(passage: Passage, entity: str) -> bool:
    return f" {entity} " in f" {' '.join(words_in(passage.text))} "


def _store(library: Library, relations: Sequence[Relation]) -> None:
    """Keep the relations, and find their entities in the papers that no model has read."""
    records = library.records
    entities = list({entity for r in relations for entity in (r.subject, r.target)})
    if not entities:
        return
    found = library.find([Query(e, library.embedder.embed_query(e), 50) for e in entities])
    mentions = {
        (entity, source.paper.id): _mention(source.passage, entity)
        for entity, sources in zip(entities, found, strict=True)
        for source in reversed(sources)
        if _names(source.passage, entity)
    }
    with records.atomically():
        for known in records.all(Mention, Mention.entity.in_(entities)):
            mentions.pop((known.entity, known.paper_id), None)
        records.add(*relations, *mentions.values())
