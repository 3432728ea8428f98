"""Who is in a project and on its panel. Every change to either goes through here."""

from collections.abc import Sequence

from pydantic import ValidationError

from labmates.bot.panel import speaker_for
from labmates.bot.project import Project
from labmates.bot.turn import Turn
from labmates.errors import UsageError
from labmates.personas.casting import free_handle
from labmates.personas.profile import Profile
from labmates.personas.yaml_file import complaint
from labmates.storage.tables.projects import Persona

CLASSROOM = ("tutor", "alice", "charlie")
"""Their posts in lessons are on record under these handles."""


def taken_handles(project: Project) -> set[str]:
    """The handles that a new persona cannot have."""
    others = (handle for feature in project.services.features for handle in feature.handles)
    return {*project.panel().profiles, *CLASSROOM, *others}


def check_free(project: Project, handle: str) -> None:
    """Refuse a handle that is taken, and suggest another."""
    if handle in (taken := taken_handles(project)):
        raise UsageError(f"@{handle} is taken. Try @{free_handle(handle, taken)}.")


def changed(profile: Profile, **fields: str) -> Profile:
    """A profile with other values, or a `UsageError` that names the field and the fix."""
    try:
        return Profile.model_validate(profile.model_dump() | fields)
    except ValidationError as error:
        fault = error.errors()[0]
        raise UsageError(
            f"That {label_of(str(fault['loc'][0])).lower()} won't do: {complaint(fault)}."
        ) from None


def label_of(field: str) -> str:
    """A profile's field, as people read it."""
    return field.replace("_", " ").capitalize()


def named_persona(turn: Turn) -> tuple[Profile, str]:
    """The persona that is the command's first argument, and the rest of the line."""
    if not turn.arguments:
        raise turn.misuse("Name a persona.")
    handle, *rest = turn.arguments.split(maxsplit=1)
    return turn.project.panel().persona(handle), "".join(rest)


def store(turn: Turn, profile: Profile) -> Persona:
    """Make this the project's own profile for its handle."""
    records = turn.records
    with records.atomically():
        if row := records.first(Persona, Persona.handle == profile.handle):
            records.change(row, profile=profile.model_dump())
        else:
            row = Persona(handle=profile.handle, profile=profile.model_dump())
            row.person_id, row.key = turn.person.id, turn.key
            records.add(row)
    return row


async def seat(project: Project, handles: Sequence[str]) -> None:
    """Make these personas the panel."""
    if not handles:
        raise UsageError("That would leave the panel empty. First /persona join another.")
    if len(handles) > (limit := project.limits.personas):
        raise UsageError(f"A panel has at most {limit} personas. Make room with /persona leave.")
    before = project.panel().handles
    project.records.change_project(panel=list(handles))
    await welcome(project, [handle for handle in handles if handle not in before])


async def welcome(project: Project, handles: Sequence[str]) -> None:
    """Tell the platform of the panel as it now is, and the features of these newcomers to it."""
    panel = project.panel()
    project.chat.offer_handles(project.channel, [speaker_for(p) for p in panel.members])
    for handle in handles:
        for feature in project.services.features:
            if feature.welcomes:
                await feature.welcomes(project, panel.profiles[handle])
