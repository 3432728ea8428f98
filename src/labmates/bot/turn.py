"""One message or command of one person, and the ways to answer it."""

import logging
from contextlib import AbstractAsyncContextManager, AbstractContextManager
from functools import cached_property
from itertools import count
from typing import TYPE_CHECKING

from labmates.bot import delivery
from labmates.bot.events import Attachment, Invoked, Place, Said
from labmates.bot.views import Button, Form, Message, escaped
from labmates.errors import LabmatesError, UsageError
from labmates.limits import MEGABYTE
from labmates.storage.discussion import post_carried_by
from labmates.storage.tables.discussion import Issue, Post
from labmates.storage.tables.projects import Person
from labmates.storage.tables.work import Offer

if TYPE_CHECKING:
    from labmates.bot.commands import Line
    from labmates.bot.project import Project

logger = logging.getLogger(__name__)


class DeclinedError(Exception):
    """The turn ends here, and its person has been told all that they need."""


class Turn:
    """What a command is handed. After a crash it is run again, and says nothing twice."""

    def __init__(self, project: Project, event: Said | Invoked, key: str) -> None:
        self.project = project
        self.records = project.records
        self.event = event
        self.key = key
        """The same each time that this event is handled, and no other event's."""
        self.line: Line | None = None
        self._sent = count(1)

    @cached_property
    def person(self) -> Person:
        """Whose turn it is."""
        return self.project.person(self.event.sender)

    @cached_property
    def issue(self) -> Issue | None:
        """The issue in which it was said."""
        return self.project.issue_at(self.event.place)

    @property
    def arguments(self) -> str:
        """What follows the command's name, without `#ID` or `--yes`."""
        return self.line.arguments if self.line else ""

    @property
    def values(self) -> dict[str, str] | None:
        """The fields of the form that was submitted, if one was."""
        return self.event.values if isinstance(self.event, Invoked) else None

    @property
    def place(self) -> Place:
        """Where answers go."""
        return self.project.place_of(self.issue) if self.issue else self.event.place

    def need_issue(self) -> Issue:
        """The issue, for a command that works only in one."""
        if self.issue:
            return self.issue
        if self.project.channel.direct:
            raise UsageError("There is no issue here yet. Ask a persona something, or use /new.")
        raise UsageError(
            "There is no issue here. Send that in an issue's thread, or mention a persona with a "
            "question to open one."
        )

    def need_post(self) -> Post:
        """The post named by `#ID`, else the one it was invoked on, else the issue's latest."""
        if post := self.named_post():
            return post
        if post := self.records.last(Post, Post.issue_id == self.need_issue().id):
            return post
        raise UsageError("This issue has no posts yet. Ask a persona something first.")

    def named_post(self) -> Post | None:
        """The post named by `#ID`, or else the one that it was invoked on or replies to."""
        if self.line and self.line.post_id is not None:
            if post := self.records.get(Post, self.line.post_id):
                return post
            raise UsageError(f"This project has no post #{self.line.post_id}. It may be deleted.")
        if isinstance(self.event, Said):
            return post_carried_by(self.records, self.event.reply_to)
        post = post_carried_by(self.records, self.event.on)
        if self.event.on and not post:
            raise UsageError("That message is not a post of an issue. Mention a persona under it.")
        return post

    def number(self) -> int:
        """The row id that is the command's first argument."""
        word = "".join(self.arguments.split()[:1]).removeprefix("#")
        if not (word.isdecimal() and len(word) < 10):
            raise self.misuse("That needs a number.")
        return int(word)

    def misuse(self, cause: str) -> UsageError:
        """An error that ends with how the command is typed."""
        return UsageError(f"{cause} Usage: {self.line.command.usage}" if self.line else cause)

    def working(self) -> AbstractContextManager[None]:
        """Show that an answer is coming."""
        if isinstance(self.event, Said):
            return self.project.chat.working(self.event.place, self.event.id)
        return self.project.chat.working(self.place, None)

    def stoppable(self) -> AbstractAsyncContextManager[None]:
        """A block that `/stop`, sent where this was, ends at once."""
        return self.project.stoppable(self.issue.id if self.issue else None)

    async def download(self, attachment: Attachment) -> bytes:
        """An attachment's content, if it is within the limit."""
        if attachment.size > self.project.limits.file_mb * MEGABYTE:
            raise LabmatesError(
                f"{attachment.name} is {attachment.size / MEGABYTE:,.0f} MB, and the limit is "
                f"{self.project.limits.file_mb} MB. Send a smaller file, or split it."
            )
        return await self.project.chat.download(attachment)

    async def say(self, message: Message | str) -> list[str]:
        """Answer for all to see. A string is Markdown."""
        key = f"{self.key}.{next(self._sent)}"
        return await delivery.send(
            self.records, self.project.chat, self.place, _message(message), key
        )

    async def tell(self, message: Message | str) -> None:
        """Answer the asker alone, if need be behind a button that only they can use."""
        if not await self.project.chat.tell(self.event, _message(message)):
            await self.say(self._offered(_message(message), "Show me"))

    async def show_form(self, form: Form) -> None:
        """Open a form for the asker, if need be behind a button."""
        if not await self.project.chat.show_form(self.event, form):
            await self.note(self._offered(form, form.title))

    async def report(self, error: LabmatesError) -> None:
        """Name a failure to the asker."""
        await self.note(Message(text=escaped(str(error)), kind="error"))

    async def note(self, message: Message | str) -> None:
        """Say something that is no secret: privately where that takes no click, else to all."""
        try:
            if not await self.project.chat.tell(self.event, _message(message)):
                await self.say(message)
        except LabmatesError as error:
            logger.warning("The asker could not be told: %s", error)

    async def confirm(self, question: str, label: str, command: str) -> None:
        """Return only if `--yes` was given. Otherwise ask, with a button that runs `command` so."""
        if not (self.line and self.line.yes):
            button = Button(label=label, command=f"{command} --yes", style="danger")
            await self.tell(Message(text=question, buttons=(button,)))
            raise DeclinedError

    def _offered(self, content: Message | Form, label: str) -> Message:
        offer = Offer(person_id=self.person.id, content=content.model_dump_json())
        self.records.add(offer)
        button = Button(label=label, command=f"/show {offer.id}", style="primary")
        return Message(text=f"For {escaped(self.person.name)}:", buttons=(button,))


def _message(message: Message | str) -> Message:
    return Message(text=message) if isinstance(message, str) else message
