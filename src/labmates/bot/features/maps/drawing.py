"""Maps as files, made off the event loop."""

import asyncio

from labmates.bot.features.maps.discussion import Discussion
from labmates.bot.features.maps.loading import discussion_of
from labmates.bot.features.maps.page import page
from labmates.bot.project import Project
from labmates.bot.views import File
from labmates.storage.tables.discussion import Issue

EXPLORE = "To explore the map, open map.html in a browser."


async def map_files(discussion: Discussion) -> tuple[File, File]:
    """The picture and the explorable page."""
    return await asyncio.to_thread(lambda: (_picture(discussion), page(discussion)))


async def map_picture(project: Project, issue: Issue | None) -> File:
    """The picture of an issue, or of the project."""
    return await asyncio.to_thread(_picture, await discussion_of(project, issue))


def _picture(discussion: Discussion) -> File:
    from labmates.bot.features.maps.picture import picture  # Matplotlib takes a while to load.

    return picture(discussion)
