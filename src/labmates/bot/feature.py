"""What a feature adds to the bot. Each folder in `features/` has one, as `FEATURE`."""

from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from pkgutil import iter_modules
from typing import TYPE_CHECKING, Any, NamedTuple

from labmates.bot import features

if TYPE_CHECKING:
    from labmates.bot.commands import Command
    from labmates.bot.events import Reacted
    from labmates.bot.preferences import Setting
    from labmates.bot.project import Project
    from labmates.bot.turn import Turn
    from labmates.bot.views import Message
    from labmates.personas.dossier import Note
    from labmates.personas.profile import Profile
    from labmates.storage.database import Database
    from labmates.storage.tables.discussion import Issue, Post

Job = Callable[["Project", int], Awaitable[None]]
"""Durable work on one row. After a crash it runs again, so it must skip what it had done."""


class Due(NamedTuple):
    """A job whose time has come. It runs once for each key, however often it is named."""

    job: Job
    project_id: int
    subject_id: int
    key: str


@dataclass(frozen=True)
class Feature:
    """Every part is optional."""

    commands: Sequence[Command] = ()
    settings: Sequence[Setting[Any]] = ()
    jobs: Sequence[Job] = ()
    """Known by their functions' names, which therefore never change."""
    due: Callable[[Database], Iterable[Due]] | None = None
    """Is asked once a minute which of its jobs should now begin, in any project."""
    precedes: Callable[[Turn], Awaitable[None]] | None = None
    """Runs before every command, and refuses it by raising `UsageError`."""
    handles: Sequence[str] = ()
    """Handles, besides the personas', whose mention should reach `takes`."""
    takes: Callable[[Turn], Awaitable[bool]] | None = None
    """Is offered each message that is no command, in order. If true, nobody else answers it."""
    notes: Callable[[Project, Issue], Sequence[Note]] | None = None
    """What every persona is told in this issue."""
    afterwards: Callable[[Project, Issue], Awaitable[None]] | None = None
    """Runs in the background once an issue's new posts are out."""
    reactions: Mapping[str, Callable[[Project, Reacted, Post], Awaitable[None]]] = field(
        default_factory=dict
    )
    explains: Callable[[Project, Post], Sequence[str]] | None = None
    """Further paragraphs for `/why`."""
    welcomes: Callable[[Project, Profile], Awaitable[None]] | None = None
    """Runs when a persona joins the panel. Someone is waiting, so long work belongs in a job."""
    introduces: Callable[[Project, Message], Message] | None = None
    """Amends the message with which the bot joins a channel."""


def all_features() -> list[Feature]:
    """The features, by their folders' names."""
    return [
        import_module(f"{features.__name__}.{folder.name}").FEATURE
        for folder in iter_modules(features.__path__)
    ]
