"""Clearing away what is no longer needed, and the traces of what was erased."""

import asyncio
import shutil
from datetime import timedelta

from sqlalchemy import delete

from labmates.bot.project import Project
from labmates.bot.services import Services
from labmates.storage.tables.base import now
from labmates.storage.tables.projects import Spending
from labmates.storage.tables.upkeep import Erasure
from labmates.storage.tables.work import Arrival, Offer

KEPT_FOR = timedelta(days=14)
"""Far longer than a platform repeats an event, a limit looks back or a digest stays due."""
OFFERS_LAST = timedelta(hours=1)


async def prune(services: Services) -> None:
    """Remove the record of finished work."""
    await asyncio.to_thread(_prune_rows, services)
    await services.jobs.prune(now() - KEPT_FOR)


def _prune_rows(services: Services) -> None:
    old = now() - KEPT_FOR
    # The arrival of a "joined" stays, so that the bot introduces itself once.
    handled = Arrival.event.is_(None), Arrival.key != "joined", Arrival.created_at < old
    with services.database.transaction() as connection:
        connection.execute(delete(Arrival).where(*handled))
        connection.execute(delete(Spending).where(Spending.created_at < old))
        connection.execute(delete(Offer).where(Offer.created_at < now() - OFFERS_LAST))


async def scrub(project: Project) -> None:
    """Rid this worker's data folder of what a `/forget` left in it, unless that has been done."""
    await asyncio.to_thread(_scrub, project)


def _scrub(project: Project) -> None:
    settings, channel = project.services.settings, project.channel
    erasure, note = project.records.last(Erasure), settings.home / "index" / f"{project.id}.erased"
    if erasure is None or (note.exists() and note.read_text() == str(erasure.id)):
        return
    project.library.index.discard()
    if (folder := settings.files_of(channel.platform, channel.id)).exists():
        shutil.rmtree(folder)
        folder.mkdir()  # An open prompt goes on writing its history there.
    if project.services.database.compact():
        note.parent.mkdir(exist_ok=True)
        note.write_text(str(erasure.id))
