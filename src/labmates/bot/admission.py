"""Which events concern the bot. The rest are neither stored nor sent to a model."""

from uuid import uuid4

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
from labmates.bot.mentions import handles_in
from labmates.bot.panel import Panel
from labmates.bot.project import Project
from labmates.bot.routing import EVERYONE, Situation, mistypings
from labmates.bot.services import Services
from labmates.personas.profile import starters
from labmates.storage.discussion import post_carried_by
from labmates.storage.tables.work import Arrival


def key_of(event: Event) -> str:
    """What a repeat of the event shares with it. Changes need none: repeating one does no harm."""
    match event:
        case Said() | Invoked():
            return f"{event.kind}:{event.id}"
        case Joined():
            return event.kind
    return f"{event.kind}:{uuid4().hex}"


def concerns_us(event: Event, project: Project | None, services: Services) -> bool:
    """Whether an event addresses the bot, or touches something on its record."""
    match event:
        case Invoked() | Joined():
            return True
        case Said():
            return not event.sender.is_bot and _is_for_us(event, project, services)
        case Edited(message=said):
            return not said.sender.is_bot and (
                _is_known(project, said.id) or _is_for_us(said, project, services)
            )
        case Deleted():
            return _is_known(project, event.message)
        case Reacted():
            return not event.sender.is_bot and _is_known(project, event.message)
        case ThreadDeleted():
            return project is not None and project.issue_at(event.place) is not None


def _is_for_us(said: Said, project: Project | None, services: Services) -> bool:
    handles = handles_in(said.text)
    if said.place.channel.direct or (handles and _summons(handles, project, services)):
        return True
    if project is None:
        return False
    in_issue = project.issue_at(said.place) or _is_in_hand(project, said.place.thread)
    # One that was read in with its thread left no arrival, and comes again after a restart.
    return bool(in_issue) and not post_carried_by(project.records, said.id)


def _summons(handles: list[str], project: Project | None, services: Services) -> bool:
    always = {*EVERYONE, *starters(), *services.handles}
    if always.intersection(handles):
        return True
    names = (project.panel() if project else Panel.of(None)).names
    at = Situation(names, panel=(), others=services.handles)
    return bool(names.keys() & handles or mistypings(handles, at))


def _is_known(project: Project | None, message: str) -> bool:
    return project is not None and (
        post_carried_by(project.records, message) is not None or _is_in_hand(project, message)
    )


def _is_in_hand(project: Project, message: str | None) -> bool:
    """Whether a message has been accepted, and may not be on record yet."""
    unhandled = Arrival.key == f"said:{message}", Arrival.event.is_not(None)
    return message is not None and project.records.first(Arrival, *unhandled) is not None
