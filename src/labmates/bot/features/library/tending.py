"""The library's background work."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from functools import partial

from labmates.bot.access import DAY, is_paused
from labmates.bot.failures import as_told
from labmates.bot.online import indexes_of
from labmates.bot.preferences import STUDY_CHANNEL
from labmates.bot.project import Project
from labmates.errors import LabmatesError
from labmates.personas.literature import upkeep
from labmates.personas.literature.graph.growing import PURPOSE, link_new_papers, read_relations
from labmates.personas.literature.indexes.together import Indexes
from labmates.storage.notepad import notepad_at
from labmates.storage.tables.base import now
from labmates.storage.tables.library import Extent, Paper, Stocking
from labmates.storage.tables.work import ModelCall

logger = logging.getLogger(__name__)

ROUNDS = 20
"""Of each kind of work at a time, since the terminal waits for it before it exits."""


async def tend_soon(project: Project, _occasion: object = None) -> None:
    """Begin the background work, if there can be any."""
    if indexes_of(project) or project.records.first(Paper):
        await project.start(tend_library, project.id, now().isoformat(), background=True)


async def tend_library(project: Project, _project_id: int) -> None:
    """Do what is due. Whatever fails is still due the next time."""
    library = project.library
    async with project.lock("library"):
        await _online(project, partial(_stock_a_shelf, project))
        await _online(project, partial(upkeep.identify_one, library))
        await _online(project, partial(upkeep.look_up_some, library))
        await _online(project, lambda _: upkeep.fetch_one(library, project.limits))
        await asyncio.to_thread(link_new_papers, project.records)
        await _read_cited_papers(project)


async def _online(project: Project, work: Callable[[Indexes], Awaitable[bool]]) -> None:
    """Repeat a piece of work while there is more of it, and while consent lasts."""
    try:
        for _ in range(ROUNDS):
            if not ((indexes := indexes_of(project)) and await work(indexes)):
                return
    except LabmatesError as error:
        logger.info("Work on a library was put off: %s", as_told(error))


async def _stock_a_shelf(project: Project, indexes: Indexes) -> bool:
    """Plan one persona's searches, or run them. They are planned anew for a first proposal."""
    records = project.records
    if is_paused(project) or project.setting(STUDY_CHANNEL):
        return False
    proposal = "\n\n".join(notepad_at(records).values())
    for persona in project.panel().members:
        own = Stocking.persona == persona.handle
        stocking = records.first(Stocking, own)
        if stocking is None or (proposal and not stocking.knew_proposal):
            plan = await upkeep.planned_stocking(
                project.generator, persona, proposal, project.notes()
            )
            with records.atomically():
                records.delete(Stocking, own)
                records.add(plan)
            return True
        if not stocking.done:
            await upkeep.stock(project.library, indexes, stocking)
            return stocking.done
    return False


async def _read_cited_papers(project: Project) -> None:
    """Have a model read relations from cited papers, within the day's budget."""
    records = project.records
    unread = upkeep.IS_CITED, ~Paper.relations_read, ~Paper.draft, Paper.extent != Extent.TITLE
    today = ModelCall.purpose == PURPOSE, ModelCall.created_at > now() - DAY
    while (
        (paper := records.first(Paper, *unread))
        and records.first(Paper, Paper.id != paper.id)
        and records.count(ModelCall, *today) < project.limits.daily_graph_calls
        and not (await project.services.models.get()).small
    ):
        await read_relations(project.generator, project.library, paper)
