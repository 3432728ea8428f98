"""A user's story, told once and run on every platform."""

import os
from contextlib import AsyncExitStack
from dataclasses import dataclass, field
from typing import Any, Protocol
from unittest.mock import patch

from labmates.adapters.app import running_bot
from labmates.settings import Settings
from labmates.storage.export import export
from labmates.storage.tables.projects import ProjectRecord

MANAGER = "Ana"
"""Who speaks unless a story says otherwise. She is an admin; anyone else is an ordinary member."""


@dataclass
class Seen:
    """A message as a person sees it, or a form that opened for them."""

    text: str
    """All that it shows, label and footnotes included, without markup or escapes."""
    persona: str | None = None
    """The name under which it appeared, if not the bot's."""
    buttons: dict[str, Any] = field(default_factory=dict)
    """By label, those in its menu too. The values are the driver's own."""
    files: dict[str, bytes] = field(default_factory=dict)
    form: dict[str, str] | None = None
    """If it is a form, what its fields hold, by name."""
    private: bool = False
    thread: Any = None
    """The thread that it is in or that it opens, to pass as `thread=`."""
    native: Any = None


@dataclass
class Sent:
    """A person's own message."""

    thread: Any
    """The thread that it is in, or that would grow from it."""
    native: Any = None


class Driver(Protocol):
    """A platform, as people use it. Each action returns once the bot has received it.

    `channel` is a name: the channel is made on first use, with the bot in it, and "direct" is a
    direct conversation.
    """

    public: bool
    environment: dict[str, str]

    async def __aenter__(self):
        """Start the platform's stand-in."""

    async def __aexit__(self, *_): ...

    def connected(self, bot):
        """An async context in which the bot is attached. It is entered again on a restart."""

    async def say(self, text, *, by, channel, thread, files, reply_to) -> Sent:
        """Type a message: "@labmates" and people's "@Name" become real mentions."""

    async def command(self, line, *, by, channel, thread, files):
        """Run a command in the platform's best way there, such that private answers can be seen."""

    async def press(self, seen, label, *, by): ...

    async def submit(self, seen, values, *, by):
        """Send a form, with these fields changed."""

    async def edit(self, sent, text):
        """Chat only."""

    async def delete(self, sent):
        """Chat only."""

    async def react(self, message, emoji, *, by, added):
        """Chat only. On a `Seen` or a `Sent`."""

    async def reactions(self, message) -> set[str]:
        """Chat only."""

    async def exists(self, seen) -> bool:
        """Chat only."""

    async def news(self) -> list[Seen]:
        """What has appeared since the last call, once the adapter's queues are empty."""


class News(list):
    """What appeared in answer to one action."""

    @property
    def text(self):
        return "\n\n".join(seen.text for seen in self)

    @property
    def posts(self):
        return [seen for seen in self if seen.persona]

    @property
    def speakers(self):
        return sorted(seen.persona for seen in self.posts)

    @property
    def files(self):
        return {name: content for seen in self for name, content in seen.files.items()}

    @property
    def form(self):
        (form,) = (seen for seen in self if seen.form is not None)
        return form

    def offering(self, label):
        """The last message that has this button."""
        found = [seen for seen in self if label in seen.buttons]
        assert found, f"No {label} button in {self}"
        return found[-1]


class Lab:
    """People in a channel with the bot. After an answer in a thread, they go on in that thread."""

    def __init__(self, driver, model):
        self.driver = driver
        self.model = model
        self.channel = "general"
        self.thread = None
        self.sent = None
        """The last message that a person typed."""

    async def start(self, **environment):
        self._running = AsyncExitStack()
        with patch.dict(os.environ, self.driver.environment | environment):
            self.settings = Settings.from_environment()
        running = running_bot(self.settings, public=self.driver.public)
        self.bot = await self._running.enter_async_context(running)
        await self._running.enter_async_context(self.driver.connected(self.bot))

    async def stop(self):
        await self._running.aclose()

    async def restart(self, **environment):
        """Stop at once, as a crash would, and start with these variables. `settle` sees it end."""
        await self.stop()
        await self.start(**environment)

    def move_to(self, channel):
        """Go to another channel, which is another project."""
        self.channel, self.thread = channel, None

    async def leave_issue(self):
        """Go back to the channel, so that the next question opens a new issue."""
        self.thread = None
        if not self.driver.public or self.channel == "direct":
            await self.command("/new")

    async def say(self, text, *, by=MANAGER, files=None, reply_to=None, wait=True):
        """Type a message, or run it if it begins with a slash. `files` maps names to bytes."""
        if text.startswith("/"):
            return await self.command(text, by=by, files=files, wait=wait)
        where = {"channel": self.channel, "thread": self.thread}
        self.sent = await self.driver.say(
            text, by=by, files=files or {}, reply_to=reply_to, **where
        )
        if not wait and self.channel != "direct":
            self.thread = self.sent.thread
        return await self._then(wait)

    async def command(self, line, *, by=MANAGER, files=None, wait=True):
        where = {"channel": self.channel, "thread": self.thread}
        await self.driver.command(line, by=by, files=files or {}, **where)
        return await self._then(wait)

    async def press(self, shown, label, *, by=MANAGER, wait=True):
        """Press a button of a `Seen`, or the last such button in `News`."""
        seen = shown.offering(label) if isinstance(shown, News) else shown
        await self.driver.press(seen, label, by=by)
        return await self._then(wait)

    async def submit(self, shown, values=None, *, by=MANAGER, wait=True):
        await self.driver.submit(
            shown.form if isinstance(shown, News) else shown, values or {}, by=by
        )
        return await self._then(wait)

    async def edit(self, sent, text):
        await self.driver.edit(sent, text)
        return await self.settle()

    async def delete(self, sent):
        await self.driver.delete(sent)
        return await self.settle()

    async def react(self, message, emoji, *, by=MANAGER, added=True):
        await self.driver.react(message, emoji, by=by, added=added)
        return await self.settle()

    async def settle(self):
        """Wait for all work, background work too, and return what has appeared."""
        await self.bot.services.jobs.settled(background=True)
        news = News(await self.driver.news())
        if self.thread is None:
            self.thread = next((seen.thread for seen in news if seen.thread is not None), None)
        return news

    async def _then(self, wait):
        return await self.settle() if wait else None

    def export(self):
        """Everything stored, as `labmates export` gives it."""
        database = self.bot.services.database
        return export(database, [p.id for p in database.across_projects(ProjectRecord)])

    def posts(self, **fields):
        """The stored posts that have these values."""
        return [post for post in self.export()["posts"] if fields.items() <= post.items()]

    def project(self):
        """The newest project, for a story that plants more than it could type."""
        return self.bot.project(self.bot.services.database.across_projects(ProjectRecord)[-1].id)
