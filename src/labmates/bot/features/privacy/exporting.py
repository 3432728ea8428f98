"""`/export`."""

import asyncio
import gzip
import json

from labmates.bot.project import Project
from labmates.bot.turn import Turn
from labmates.bot.views import File, Message, counted
from labmates.errors import LabmatesError
from labmates.limits import MEGABYTE
from labmates.storage.export import export
from labmates.storage.tables.base import now

LARGEST_UPLOAD = 10 * MEGABYTE
"""Discord takes no more from a bot in an ordinary server."""


async def export_project(turn: Turn) -> None:
    """Hand the record to the asker alone, since it holds students' results too."""
    with turn.working():
        await turn.tell(await asyncio.to_thread(_exported, turn.project))


def _exported(project: Project) -> Message:
    record = export(project.services.database, [project.id])
    name, content = f"labmates-{now():%Y-%m-%d}.json", json.dumps(record, indent=1).encode()
    if project.services.public and len(content) > LARGEST_UPLOAD:
        name, content = f"{name}.gz", gzip.compress(content)
        if len(content) > LARGEST_UPLOAD:
            raise LabmatesError(
                f"The record is {len(content) / MEGABYTE:,.0f} MB, too large to send here. Ask "
                f"the bot's operator to run: labmates export --project {project.channel.id}"
            )
    counts = (counted(len(record[f"{noun}s"]), noun) for noun in ("issue", "post", "paper"))
    return Message(
        text=f"This project's whole record: {', '.join(counts)} and all else that is stored.",
        files=(File(name=name, content=content),),
    )
