"""Who may do what, and how much: the one check for messages, commands, buttons and forms."""

from datetime import datetime, timedelta

from sqlalchemy import ColumnElement, bindparam, true

from labmates.bot.commands import Access
from labmates.bot.events import Channel, Invoked, Sender
from labmates.bot.preferences import BLOCKED, EDITING, MANAGERS, PAUSE, TIME_ZONE
from labmates.bot.project import Project
from labmates.bot.turn import DeclinedError, Turn
from labmates.errors import UsageError
from labmates.settings import Settings
from labmates.storage.spending import Tallies
from labmates.storage.tables.base import now
from labmates.storage.tables.projects import Spending

HOUR, DAY = timedelta(hours=1), timedelta(days=1)
_OWN = Spending.account == bindparam("account")
_RULES = {
    "your hourly": (_OWN, HOUR),
    "your daily": (_OWN, DAY),
    "this project's daily": (Spending.project_id == bindparam("project"), DAY),
    "the bot's daily": (true(), DAY),
}
_USED = Tallies(*_RULES.values())


def is_served(channel: Channel, settings: Settings, home: str | None) -> bool:
    """Whether the operator lets the bot work in a channel."""
    spaces = settings.spaces or ([channel.space] if home is None else [home])
    if not channel.space or channel.space not in spaces:
        return False
    return channel.direct or not settings.channels or channel.id in settings.channels


def is_manager(project: Project, sender: Sender) -> bool:
    """Whether someone manages a project."""
    return (
        project.channel.direct
        or sender.is_admin
        or sender.id in project.services.settings.managers
        or sender.id in project.setting(MANAGERS)
    )


def is_blocked(project: Project, sender: Sender) -> bool:
    """Whether the bot ignores someone. A manager cannot be locked out."""
    return sender.id in project.setting(BLOCKED) and not is_manager(project, sender)


def may(project: Project, sender: Sender, access: Access) -> bool:
    """Whether someone who is not blocked has this standing."""
    if access in {Access.ALWAYS, Access.ANYONE} or is_manager(project, sender):
        return True
    return access is Access.EDITORS and editing(project) == "anyone"


def editing(project: Project) -> str:
    """Who may edit: as the managers chose, or else as is usual on the platform."""
    return project.setting(EDITING) or ("anyone" if project.chat.open_to_all else "managers")


def require(turn: Turn, access: Access) -> None:
    """Raise `UsageError` unless this person may do such a thing now."""
    project, sender = turn.project, turn.event.sender
    if access is Access.ALWAYS:
        return
    if is_blocked(project, sender):
        raise UsageError("A manager has blocked you from labmates here. Ask them to undo it.")
    if not is_manager(project, sender):
        _require_unpaused(project)
    if not may(project, sender, access):
        opening = ", or to open editing in /settings" if access is Access.EDITORS else ""
        raise UsageError(f"Only this project's managers can do that. Ask one to do it{opening}.")


def is_paused(project: Project) -> bool:
    """Whether the bot should say nothing here for now."""
    until = project.setting(PAUSE)
    return until is not None and until > now()


async def spend(turn: Turn, replies: int) -> None:
    """Count persona replies against the limits, or end the turn. Call it before any model."""
    await afford(turn, replies)
    if turn.project.services.public:
        turn.records.add(Spending(account=_account(turn), replies=replies))


async def afford(turn: Turn, replies: int) -> None:
    """End the turn if a pause or a limit rules out this many persona replies."""
    project = turn.project
    _require_unpaused(project)
    project.services.budget.require_room()
    if not project.services.public:
        return
    limits = project.limits
    allowed = (
        limits.person_hourly_replies,
        limits.person_daily_replies,
        limits.project_daily_replies,
        limits.daily_replies,
    )
    used = _USED.now(project.services.database, **_asker(turn))
    reached = [
        (_lifts_at(turn, whose, span, total + replies - limit), name, limit)
        for (name, (whose, span)), limit, total in zip(_RULES.items(), allowed, used, strict=True)
        if total + replies > limit
    ]
    if reached:
        await _decline(turn, *max(reached))


def _account(turn: Turn) -> str:
    return f"{turn.project.channel.platform}:{turn.event.sender.id}"


def _asker(turn: Turn) -> dict[str, object]:
    return {"account": _account(turn), "project": turn.project.id}


def _require_unpaused(project: Project) -> None:
    if (until := project.setting(PAUSE)) and until > now():
        raise UsageError(
            f"labmates is paused here until {local_time(project, until)}. "
            "A manager can end that with /settings pause off."
        )


def _lifts_at(turn: Turn, whose: ColumnElement[bool], span: timedelta, excess: int) -> datetime:
    counted = turn.project.services.database.across_projects(
        Spending, whose, Spending.created_at > now() - span, **_asker(turn)
    )
    for spending in counted:
        if (excess := excess - spending.replies) <= 0:
            return spending.created_at + span
    return now() + span


async def _decline(turn: Turn, lifts: datetime, name: str, limit: int) -> None:
    told_until = turn.person.told_of_limit_until
    if isinstance(turn.event, Invoked) or told_until is None or told_until < now():
        turn.records.change(turn.person, told_of_limit_until=lifts)
        await turn.tell(
            f"That would pass {name} limit of {limit:,} persona replies, so nobody answered. "
            f"It lifts at {local_time(turn.project, lifts + timedelta(seconds=59))}."
        )
    raise DeclinedError


def today(project: Project) -> str:
    """The date by the project's clocks, such as "5 March 2027"."""
    moment = now().astimezone(project.setting(TIME_ZONE))
    return f"{moment.day} {moment:%B %Y}"


def local_time(project: Project, moment: datetime) -> str:
    """A moment by the project's clocks."""
    return f"{moment.astimezone(project.setting(TIME_ZONE)):%H:%M %Z on %a %d %b}"
