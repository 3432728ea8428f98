"""Joining and leaving the panel, and leaving the project."""

from labmates.bot.access import require
from labmates.bot.commands import Access
from labmates.bot.features.personas.roster import named_persona, seat
from labmates.bot.features.personas.viewing import introduced
from labmates.bot.turn import Turn
from labmates.bot.views import counted, handles_listed
from labmates.errors import UsageError
from labmates.personas.profile import starters
from labmates.storage.personas import remove_persona
from labmates.storage.tables.derived import Memory
from labmates.storage.tables.projects import Persona


async def join(turn: Turn) -> None:
    """Put personas on the panel."""
    await _reseat(turn, list(dict.fromkeys([*turn.project.panel().handles, *_named(turn)])))


async def leave(turn: Turn) -> None:
    """Take personas off the panel. They can still be mentioned."""
    leaving = _named(turn)
    await _reseat(turn, [h for h in turn.project.panel().handles if h not in leaving])


def _named(turn: Turn) -> list[str]:
    if not (words := turn.arguments.replace(",", " ").split()):
        raise turn.misuse("Name a persona.")
    panel = turn.project.panel()
    return [panel.persona(word).handle for word in words if word.lower() != "and"]


async def _reseat(turn: Turn, handles: list[str]) -> None:
    listed = handles_listed(handles)
    if handles == list(turn.project.panel().handles):
        await turn.note(f"The panel is unchanged: {listed}.")
        return
    await seat(turn.project, handles)
    await turn.say(f"The panel is now {listed}.")


async def remove(turn: Turn) -> None:
    """Remove a persona with its memories. A starter goes back on call, as it came."""
    project, (profile, _) = turn.project, named_persona(turn)
    handle, seated = profile.handle, project.panel().handles
    row = turn.records.first(Persona, Persona.handle == handle)
    memories = turn.records.count(Memory, Memory.persona == handle)
    if not (row or memories or handle in seated):
        raise UsageError(
            f"@{handle} is a starter, and speaks only if mentioned. It cannot be removed."
        )
    if (row and row.person_id != turn.person.id) or (memories and not row):
        require(turn, Access.MANAGERS)
    staying = [other for other in seated if other != handle]
    lost = ["its profile" if handle not in starters() else "its edits"] * bool(row)
    lost += [counted(memories, "memory", "memories")] * bool(memories)
    along = f", with {' and '.join(lost)}" if lost else ""
    await turn.confirm(
        f"Remove {introduced(profile)}{along}? Its posts stay.",
        "Remove",
        f"/persona remove @{handle}",
    )
    await seat(project, staying)
    remove_persona(turn.records, handle)
    rest = "As a starter, it can still be mentioned." if handle in starters() else "Its posts stay."
    await turn.say(f"{introduced(profile)} has been removed. {rest}")
