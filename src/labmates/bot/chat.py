"""The two ports between the bot and a platform's adapter."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from datetime import datetime
from typing import Protocol

from labmates.bot.events import Attachment, Channel, Event, Place, Said, Written
from labmates.bot.views import Form, Message, Speaker
from labmates.errors import LabmatesError


class RefusedError(LabmatesError):
    """The platform will not do it, and says why: a missing permission, a locked thread."""


class UncertainError(LabmatesError):
    """No answer, or a server's error: the request may or may not have taken effect."""


@dataclass(frozen=True)
class CommandEntry:
    """A row of the command table, as a platform lists it."""

    name: str
    arguments: str
    summary: str
    takes_files: bool = False
    shortcut: str | None = None
    """Its name in a message's own menu, if it is offered there."""


class Chat(Protocol):
    """What an adapter does for the bot. It waits out rate limits, and never posts twice."""

    platform: str
    open_to_all: bool
    """Whether anyone in a channel may change its personas, pipelines, library and notepad."""
    settle_seconds: float
    """How long a post whose fate is unknown may take to appear."""

    @property
    def home(self) -> str | None:
        """The one space to serve if the operator names none. None if strangers cannot add it."""

    async def send(self, place: Place, message: Message, key: str) -> list[str]:
        """Post it, in parts if it is long, and return the parts' ids. `key` is short and opaque."""

    async def resume(self, place: Place, message: Message, key: str, since: datetime) -> list[str]:
        """As `send`, after an attempt at `since` of unknown fate: post only what is missing."""

    async def tell(self, asker: Written, message: Message) -> bool:
        """Show it to the asker alone. False if the platform has no way to, just now."""

    async def show_form(self, asker: Written, form: Form) -> bool:
        """Open a form for the asker. False if it takes a fresh click to do so."""

    def finished(self, asker: Written) -> None:
        """The handling of an `Invoked` has ended, so nothing should be left waiting for it."""

    async def thread_on(self, channel: Channel, message: str, title: str) -> str:
        """The thread under a channel's message, which is opened if there is none."""

    async def open_thread(
        self, channel: Channel, title: str, opening: Message, key: str, since: datetime | None
    ) -> tuple[str, list[str]]:
        """Start a thread with the bot's own message; return the thread and the message's ids.

        `since` is as for `resume`, and None at the first attempt.
        """

    async def delete(self, place: Place, messages: Sequence[str]) -> None:
        """Remove our own messages, where the platform allows."""

    async def history(self, place: Place) -> list[Said]:
        """A thread's messages, oldest first, beginning with the one that it grew from."""

    async def download(self, attachment: Attachment) -> bytes:
        """A file's content. No more than its stated size is read."""

    def react(self, place: Place, message: str, emoji: str) -> None:
        """Queue a reaction. It never delays a post, and may be dropped."""

    def working(self, place: Place, message: str | None) -> AbstractContextManager[None]:
        """Show that an answer is coming, until the last of the blocks for this message ends."""

    def offer_handles(self, channel: Channel, speakers: Sequence[Speaker]) -> None:
        """Queue making these handles autocomplete, where the platform allows."""

    def link(self, place: Place, message: str | None = None) -> str | None:
        """The address of a message, or else of the thread or channel."""


class Listener(Protocol):
    """What the bot does for an adapter."""

    async def receive(self, event: Event) -> bool:
        """Return once the event is safe to acknowledge. False for a repeat, which is ignored."""

    def commands(self) -> Sequence[CommandEntry]:
        """The commands that people can type."""

    def places(self, platform: str) -> Sequence[Place]:
        """The channels, and their lately active threads, to read again after a gap."""
