"""What the indexes add to a library in the background: shelves, retractions and full texts."""

import asyncio
import logging
import re
from collections.abc import Sequence
from datetime import timedelta

from sqlalchemy import select

from labmates.errors import LabmatesError
from labmates.limits import Limits
from labmates.personas.dossier import Note
from labmates.personas.generation import Call, Generator, Output
from labmates.personas.literature import readers
from labmates.personas.literature.document import Document
from labmates.personas.literature.full_text import NotFetchedError, fetch_pdf
from labmates.personas.literature.holdings import works_of
from labmates.personas.literature.identifiers import Identifier
from labmates.personas.literature.indexes.queries import keywords
from labmates.personas.literature.indexes.together import LOOK_UP_BATCH, Indexes
from labmates.personas.literature.library import Library
from labmates.personas.literature.works import Work, folded
from labmates.personas.profile import Profile
from labmates.personas.prompts import clipped
from labmates.storage.tables.base import now
from labmates.storage.tables.discussion import Citation
from labmates.storage.tables.graph import PaperName
from labmates.storage.tables.library import Extent, Paper, Stocking

logger = logging.getLogger(__name__)

SHELF_QUERIES = 2
PAPERS_PER_QUERY = 5
RECHECK_AFTER = timedelta(days=30)
"""A paper may be retracted at any time, so one that has been cited is asked about again."""
IS_CITED = select(Citation.id).where(Citation.paper_id == Paper.id).exists()
_HAS_ID = (
    select(PaperName.id)
    .where(PaperName.paper_id == Paper.id, ~PaperName.name.startswith("title:"))
    .exists()
)


class Searches(Output):
    """What a persona wants to read first."""

    queries: list[str]


async def planned_stocking(
    generator: Generator, persona: Profile, proposal: str, notes: Sequence[Note]
) -> Stocking:
    """The searches that would fill a persona's shelf. A small model's go by the profile alone."""
    model = await generator.models.get()
    queries = re.split("[,;]", persona.focus_areas)
    if not model.small:
        values = {"persona": persona, "notes": notes, "count": SHELF_QUERIES}
        values["proposal"] = clipped(proposal, min(2_000, model.window // 4))
        call = Call("shelf", values, Searches, persona=persona.handle)
        queries = (await generator.generate(call)).queries or queries
    short = dict.fromkeys(filter(None, (" ".join(keywords(query)) for query in queries)))
    return Stocking(
        persona=persona.handle, queries=list(short)[:SHELF_QUERIES], knew_proposal=bool(proposal)
    )


async def stock(library: Library, indexes: Indexes, stocking: Stocking) -> None:
    """Shelve what the searches find. If the indexes fail, it stays to be done."""
    for query in stocking.queries:
        found = await indexes.search(query, 2 * PAPERS_PER_QUERY)
        if found.failures and not found.works:
            return
        readable = [work for work in found.works if work.abstract and not work.retracted]
        await library.add_works(readable[:PAPERS_PER_QUERY], shelf=stocking.persona)
    library.records.change(stocking, done=True)


async def look_up_some(library: Library, indexes: Indexes) -> bool:
    """Ask for a batch of papers' abstracts, references and retractions. False if that is all."""
    records = library.records
    stale = (Paper.looked_up_at < now() - RECHECK_AFTER) & IS_CITED
    papers = records.all(Paper, Paper.looked_up_at.is_(None) | stale, _HAS_ID, limit=LOOK_UP_BATCH)
    if not papers:
        return False
    found = await indexes.look_up([_best_name(work) for work in works_of(records, papers)])
    await library.update(found.works)
    # The first index is the one that knows of retractions, unless the operator has left it out.
    if answered := indexes.names[0] in found.answered:
        records.update(Paper, Paper.id.in_([paper.id for paper in papers]), looked_up_at=now())
    return answered


def _best_name(work: Work) -> Identifier:
    return min(work.identifiers, key=lambda name: (name.value != work.doi, name.scheme))


async def identify_one(library: Library, indexes: Indexes) -> bool:
    """Ask about a bibliography's entry that came with a title alone. False if none is left."""
    records = library.records
    paper = records.first(
        Paper, Paper.extent == Extent.TITLE, Paper.looked_up_at.is_(None), ~_HAS_ID
    )
    if paper is None:
        return False
    (work,) = works_of(records, [paper])
    if work.kind != "unpublished":
        found = await indexes.identify(work)
        if not found.answered:
            return False
        await library.update(found.works)
    # One that has gained an id is yet to be looked up by it, for a retraction.
    records.change(paper, ~_HAS_ID, looked_up_at=now())
    return True


async def fetch_one(library: Library, limits: Limits) -> bool:
    """Try for the open full text of a paper that has been cited. False if none is left."""
    wanted = Paper.extent != Extent.FULL_TEXT, Paper.fetched_at.is_(None), IS_CITED
    paper = library.records.first(Paper, *wanted, Paper.looked_up_at.is_not(None))
    if paper is None:
        return False
    (work,) = works_of(library.records, [paper])
    try:
        if work.pdf_url:
            content = await fetch_pdf(work.pdf_url, limits)
            document = await asyncio.to_thread(readers.read, "paper.pdf", content, limits)
            await asyncio.to_thread(library.add_full_text, paper, _checked(document, work))
    except LabmatesError as error:
        logger.info("Paper %d stays known by its abstract: %s", paper.id, error)
    library.records.change(paper, fetched_at=now())
    return True


def _checked(document: Document, work: Work) -> Document:
    """An index's link can lead to another paper, whose pages must not be cited as this one's."""
    opening = folded(" ".join(piece.text for piece in document.pieces if (piece.page or 1) <= 2))
    if work.title_key.replace(" ", "")[:60] not in opening.replace(" ", ""):
        raise NotFetchedError("The PDF does not bear its title.")
    return document
