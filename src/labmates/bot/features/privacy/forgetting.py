"""`/forget me` and `/forget project`."""

import asyncio

from labmates.bot.preferences import STANDING_NOTE
from labmates.bot.turn import Turn
from labmates.bot.upkeep import scrub
from labmates.personas.profile import starters
from labmates.storage.forgetting import erase_person, erase_project

_STAYS = "Messages that the chat itself shows stay there, and are not read in again."


async def forget_me(turn: Turn) -> None:
    """Erase one person from one project. All of a direct conversation is its person's."""
    if turn.project.channel.direct:
        await forget_project(turn)
        return
    await turn.confirm(
        "Erase all that you wrote and added in this channel? Your posts, files, papers, notes, "
        "personas and results go, with the answers, summaries and memories made from them. This "
        "cannot be undone.",
        "Forget me",
        "/forget me",
    )
    await asyncio.to_thread(erase_person, turn.records, turn.person, starters())
    await _finish(turn, "What you wrote and added here is erased.")


async def forget_project(turn: Turn) -> None:
    """Erase everything but who manages the project and what they have switched on or off."""
    project = turn.project
    await turn.confirm(
        "Erase this project's whole record? Its issues, library, personas, memories, notepad and "
        "results go. This cannot be undone; `/export` gives you a copy first.",
        "Forget the project",
        "/forget project",
    )
    project.stop(None)
    offered = (setting for feature in project.services.features for setting in feature.settings)
    worded = {setting.name for setting in (STANDING_NOTE, *offered) if not setting.choices}
    await asyncio.to_thread(erase_project, turn.records, worded)
    await _finish(turn, "This project's record is erased.")


async def _finish(turn: Turn, done: str) -> None:
    turn.issue = turn.project.issue_at(turn.event.place)
    await scrub(turn.project)
    await turn.note(f"{done} {_STAYS}" if turn.project.services.public else done)
