"""New personas, from a line or from a file."""

import asyncio
from datetime import timedelta

from labmates.bot.access import spend
from labmates.bot.features.notepad.briefing import notes_on_proposal
from labmates.bot.features.personas.roster import (
    changed,
    check_free,
    seat,
    store,
    taken_handles,
    welcome,
)
from labmates.bot.features.personas.viewing import introduced
from labmates.bot.turn import Turn
from labmates.bot.views import Button, Form, Input, Message, escaped
from labmates.errors import UsageError
from labmates.personas.casting import free_handle, set_apart, with_own_look, write_profile
from labmates.personas.profile import Profile, read_profile
from labmates.storage.tables.base import now
from labmates.storage.tables.projects import Persona
from labmates.storage.tables.suggestions import ImportedProfile

LONGEST_DESCRIPTION = 3_000
IMPORTS_WAIT = timedelta(days=1)
_FORM = Form(
    title="Add a persona",
    command="/persona add",
    inputs=(
        Input(
            name="description",
            label="Who is it?",
            kind="paragraph",
            hint="Such as: a soil chemist who distrusts greenhouse results",
        ),
    ),
    submit="Add",
    one_line="/persona add DESCRIPTION",
)


async def add(turn: Turn) -> None:
    """Have the model write a persona, which joins the panel."""
    project = turn.project
    if not (given := " ".join((turn.values or {}).get("description", turn.arguments).split())):
        await turn.show_form(_FORM)
        return
    if row := turn.records.first(Persona, Persona.key == turn.key):  # Resumed after a crash.
        await _announce(turn, Profile.model_validate(row.profile))
        return
    handle, description = _handle_and_description(turn, given)
    await spend(turn, 1)
    colleagues = [f"{p.name}: {p.research_area}" for p in project.panel().members]
    with turn.working():
        async with turn.stoppable():
            notes = [*project.notes(), *notes_on_proposal(turn.records)]
            profile = await write_profile(project.generator, description, notes, colleagues)
    profile = changed(
        with_own_look(profile, project.panel().members), handle=handle or profile.handle
    )
    profile = set_apart(profile, project.panel().profiles.values(), taken_handles(project))
    store(turn, profile)
    await _announce(turn, profile)


def _handle_and_description(turn: Turn, given: str) -> tuple[str | None, str]:
    if len(given) > LONGEST_DESCRIPTION:
        raise UsageError(
            f"A description has at most {LONGEST_DESCRIPTION:,} characters. Shorten it, "
            "or write the profile yourself and /persona import it."
        )
    if not given.startswith("@"):
        return None, given
    word, _, description = given.partition(" ")
    handle = changed(turn.project.panel().members[0], handle=word.rstrip(",:")).handle
    check_free(turn.project, handle)
    return handle, description or handle.replace("-", " ")


async def import_file(turn: Turn) -> None:
    """Add the persona in a file. One that is there already is replaced only on `--yes`."""
    if len(turn.event.attachments) != 1:
        raise turn.misuse("Attach one YAML file, such as /persona export gives.")
    (attachment,) = turn.event.attachments
    profile = await asyncio.to_thread(
        read_profile, attachment.name, await turn.download(attachment)
    )
    handle, taken = profile.handle, taken_handles(turn.project)
    replaceable = handle in turn.project.panel().profiles
    if handle not in taken or (replaceable and turn.line and turn.line.yes):
        await _keep(turn, profile)
        return
    turn.records.delete(ImportedProfile, ImportedProfile.created_at < now() - IMPORTS_WAIT)
    turn.records.add(row := ImportedProfile(person_id=turn.person.id, profile=profile.model_dump()))
    free, command = free_handle(handle, taken), f"/persona keep {row.id}"
    replace = Button(label="Replace", command=f"{command} --yes", style="danger")
    await turn.tell(
        Message(
            text=f"`@{handle}` is taken. Add this one as `@{free}`"
            + (", or replace that profile in this project?" if replaceable else "?"),
            buttons=(Button(label=f"Add as {free}", command=f"{command} @{free}"),)
            + (replace,) * replaceable,
        )
    )


async def keep_imported(turn: Turn) -> None:
    """Store a waiting profile under another handle, or on `--yes` under its own."""
    project = turn.project
    if not (row := turn.records.get(ImportedProfile, turn.number())):
        raise UsageError("That import is settled, or has expired. Send the file again.")
    profile = Profile.model_validate(row.profile)
    if handle := "".join(turn.arguments.split()[1:2]):
        profile = changed(profile, handle=handle)
    if not (turn.line and turn.line.yes and profile.handle in project.panel().profiles):
        check_free(project, profile.handle)
        profile = set_apart(profile, project.panel().profiles.values(), ())
    await _keep(turn, profile)
    turn.records.delete(ImportedProfile, ImportedProfile.id == row.id)


async def _keep(turn: Turn, profile: Profile) -> None:
    is_new = profile.handle not in turn.project.panel().profiles
    store(turn, profile)
    if is_new:
        await _announce(turn, profile)
    else:
        await welcome(turn.project, ())
        await turn.note(f"{introduced(profile)} has the file's profile from its next reply.")


async def _announce(turn: Turn, profile: Profile) -> None:
    """Seat a new persona if there is room, and tell the channel."""
    project = turn.project
    handles = list(dict.fromkeys([*project.panel().handles, profile.handle]))
    if has_room := len(handles) <= project.limits.personas:
        await seat(project, handles)
    standing = "has joined the panel" if has_room else "can be mentioned, but the panel is full"
    await turn.say(
        Message(
            text=f"{introduced(profile)} {standing}. {escaped(profile.short_bio)}",
            buttons=(
                Button(label="Profile", command=f"/persona show @{profile.handle}"),
                Button(label="Edit", command=f"/persona edit @{profile.handle}"),
            ),
        )
    )
