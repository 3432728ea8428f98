"""A setting's value as it is typed, stored and shown."""

from typing import Any

from labmates.bot.access import editing, is_manager, is_paused, local_time
from labmates.bot.features.settings.pausing import end_of_pause
from labmates.bot.preferences import BLOCKED, EDITING, PAUSE, TIME_ZONE, Setting
from labmates.bot.project import Project
from labmates.bot.turn import Turn
from labmates.bot.views import MAX_FIELD_CHARACTERS, shortened
from labmates.errors import UsageError
from labmates.storage.tables.base import now
from labmates.storage.tables.projects import Person

MOST_PEOPLE = 25
"""A Discord menu holds no more."""
_CLEARING = {"off", "none", "nobody", "default", "clear"}


def in_form(project: Project, setting: Setting[Any]) -> str:
    """What its field holds when the form opens."""
    if setting is PAUSE:
        until = project.setting(PAUSE) if is_paused(project) else None
        return f"{until.astimezone(project.setting(TIME_ZONE)):%Y-%m-%d %H:%M}" if until else ""
    if setting is EDITING:
        return editing(project)
    if setting is TIME_ZONE:
        return str(project.setting(TIME_ZONE))
    return project.records.project().settings.get(setting.name) or setting.default


def shown(project: Project, setting: Setting[Any]) -> str:
    """Its value in words."""
    text = in_form(project, setting)
    if setting is PAUSE:
        return local_time(project, project.setting(setting)) if text else "not paused"
    if setting.kind == "people":
        people = project.records.all(Person, Person.account.in_(text.split()))
        names = {person.account: person.name for person in people}
        return ", ".join(names.get(account, account) for account in text.split()) or "nobody"
    return shortened(text, 300) or "not set"


def from_line(turn: Turn, setting: Setting[Any], typed: str) -> str:
    """What a field would hold after `/settings NAME typed`. People are added, or removed."""
    if typed.lower() in _CLEARING.difference(setting.choices):
        return ""
    if setting.kind != "people":
        return typed
    named = [person.id for person in turn.event.people]
    if not named:
        raise UsageError(
            f"That mentions nobody. Pick people from the list that @ opens, as in "
            f"/settings {setting.name} @Name."
        )
    present = in_form(turn.project, setting).split()
    if typed.lower().split()[0] == "remove":
        return " ".join(account for account in present if account not in named)
    return " ".join(dict.fromkeys(present + named))


def change(turn: Turn, setting: Setting[Any], text: str) -> None:
    """Store what a field holds, or raise `UsageError`."""
    project = turn.project
    if len(text) > MAX_FIELD_CHARACTERS:
        raise UsageError(f"{setting.label} holds {MAX_FIELD_CHARACTERS:,} characters. Shorten it.")
    if setting.choices and (text := text.lower()) not in {"", *setting.choices}:
        *others, last = setting.choices
        raise UsageError(f"“{setting.label}” takes {', '.join(others)} or {last}.")
    if setting is PAUSE:
        present = now().astimezone(project.setting(TIME_ZONE))
        text = "" if text.lower() in {"", *_CLEARING} else end_of_pause(text, present).isoformat()
    if setting.kind == "people":
        _check_people(turn, setting, text.split())
    project.change_setting(setting, text)


def _check_people(turn: Turn, setting: Setting[Any], accounts: list[str]) -> None:
    if len(accounts) > MOST_PEOPLE:
        raise UsageError(f"{setting.label} holds {MOST_PEOPLE} people. Remove some first.")
    added = set(accounts) - set(turn.project.setting(setting))
    for person in (person for person in turn.event.people if person.id in added):
        if setting is BLOCKED and is_manager(turn.project, person):
            raise UsageError(f"{person.name} is a manager here, and so cannot be blocked.")
        turn.project.person(person)  # So that the list can show their name.
