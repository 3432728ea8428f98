"""Handing each accepted event to what handles it. Every failure ends here, as a message."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from pydantic import TypeAdapter

from labmates.bot import changes
from labmates.bot.access import is_blocked, require
from labmates.bot.commands import Access
from labmates.bot.conversation import hear
from labmates.bot.events import (
    Deleted,
    Edited,
    Event,
    Invoked,
    Joined,
    Reacted,
    Said,
    ThreadDeleted,
)
from labmates.bot.failures import as_told
from labmates.bot.introduction import introduce
from labmates.bot.project import Project, StoppedError
from labmates.bot.recording import check_length
from labmates.bot.turn import DeclinedError, Turn
from labmates.storage.tables.work import Arrival

_EVENT: TypeAdapter[Event] = TypeAdapter(Event)


async def handle_event(project: Project, arrival_id: int) -> None:
    """The job that each accepted event starts."""
    arrival = project.records.get(Arrival, arrival_id)
    if arrival is None or arrival.event is None:
        return
    try:
        await _dispatch(project, _EVENT.validate_json(arrival.event), f"event:{arrival.id}")
    except Exception:
        project.records.change(arrival, event=None)
        raise
    # Not in a `finally`: an event that a shutdown interrupts is handled at the next start.
    project.records.change(arrival, event=None)


async def _dispatch(project: Project, event: Event, key: str) -> None:
    match event:
        case Said() | Invoked():
            async with answering(Turn(project, event, key)) as turn:
                await _take_turn(turn)
        case Edited():
            async with answering(Turn(project, event.message, key)) as turn:
                await changes.edit(turn, event)
        case Deleted():
            await changes.delete(project, event)
        case ThreadDeleted():
            await changes.delete_thread(project, event)
        case Reacted():
            await changes.react(project, event)
        case Joined():
            await introduce(project, event)


@asynccontextmanager
async def answering(turn: Turn) -> AsyncIterator[Turn]:
    """Whatever goes wrong inside is told to the turn's person in one line."""
    try:
        yield turn
    except DeclinedError, StoppedError:
        pass
    except Exception as error:  # noqa: BLE001
        await turn.report(as_told(error))
    finally:
        if isinstance(turn.event, Invoked):
            turn.project.chat.finished(turn.event)


async def _take_turn(turn: Turn) -> None:
    event, table = turn.event, turn.project.services.commands
    line: str | None = event.text
    if isinstance(event, Said):
        direct, with_files = event.place.channel.direct, bool(event.attachments)
        line = table.line_in(event.text, direct=direct, with_files=with_files)
        if line is None:
            await hear(turn, event)
            return
    turn.line = table.parse(line or "")
    access = turn.line.command.access
    if (
        isinstance(event, Said)
        and access is not Access.ALWAYS
        and is_blocked(turn.project, event.sender)
    ):
        return
    require(turn, access)
    check_length(turn, turn.arguments)
    for feature in turn.project.services.features:
        if feature.precedes:
            await feature.precedes(turn)
    await turn.line.command.run(turn)
