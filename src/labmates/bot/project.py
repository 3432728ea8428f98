"""One project, as features see it."""

import asyncio
from collections.abc import AsyncIterator, Hashable
from contextlib import asynccontextmanager, nullcontext
from weakref import WeakValueDictionary

from labmates.bot import delivery
from labmates.bot.chat import Chat
from labmates.bot.events import Channel, Place, Sender
from labmates.bot.feature import Job
from labmates.bot.jobs import Order
from labmates.bot.panel import Panel
from labmates.bot.preferences import STANDING_NOTE, Setting
from labmates.bot.services import Services
from labmates.bot.views import Message
from labmates.personas.dossier import Note
from labmates.personas.generation import Generator
from labmates.personas.literature.library import Library
from labmates.storage.peers import WorkersLock
from labmates.storage.records import Records
from labmates.storage.tables.discussion import Issue, Post, PostMessage
from labmates.storage.tables.projects import Person, ProjectRecord


class StoppedError(Exception):
    """Someone said `/stop`."""


class Project:
    """A channel with its records, library, models and platform. It reaches no other project."""

    def __init__(self, services: Services, record: ProjectRecord) -> None:
        self.services = services
        self.id = record.id
        self.channel = channel_of(record)
        self.limits = services.settings.limits
        self.records = Records(services.database, record.id)
        index = services.index_for(self.records)
        self.library = Library(self.records, index, services.embedder, self.limits)
        self.generator = Generator(services.models, services.budget, self.records, self.notes)
        self._born = f"{record.created_at:%y%m%d%H%M%S%f}"
        self._locks: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()
        self._stoppable: dict[asyncio.Timeout, int | None] = {}

    @property
    def chat(self) -> Chat:
        """Its platform."""
        return self.services.chats[self.channel.platform]

    def panel(self) -> Panel:
        """Its personas, as they are now."""
        return Panel.of(self.records)

    def setting[T](self, setting: Setting[T]) -> T:
        """A setting's present value."""
        return setting.value_in(self.records.project().settings)

    def change_setting[T](self, setting: Setting[T], text: str) -> None:
        """Store a setting, unless its text is not valid."""
        setting.read(text or setting.default)
        with self.records.atomically():
            stored = self.records.project().settings
            self.records.change_project(settings=stored | {setting.name: text})

    def person(self, sender: Sender) -> Person:
        """The record of an account, under its present name."""
        person = self.records.first(Person, Person.account == sender.id)
        if person is None:
            person = Person(account=sender.id, name=sender.name)
            if not self.records.add_once(person):
                return self.records.first(Person, Person.account == sender.id) or person
        elif person.name != sender.name:
            self.records.change(person, name=sender.name)
        return person

    def notes(self, issue: Issue | None = None) -> list[Note]:
        """What every prompt carries, and what every persona is told in this issue."""
        standing = self.setting(STANDING_NOTE)
        notes = [Note("the group", standing)] if standing else []
        if issue:
            with self.records.atomically():
                for feature in self.services.features:
                    notes += feature.notes(self, issue) if feature.notes else ()
        return notes

    def issue_at(self, place: Place) -> Issue | None:
        """A thread's issue, or the running one of a direct conversation."""
        if self.channel.direct:
            return self.records.get(Issue, self.records.project().current_issue_id)
        return self.records.first(Issue, Issue.thread == place.thread) if place.thread else None

    def place_of(self, issue: Issue | None) -> Place:
        """An issue's thread, or else the channel."""
        return Place(channel=self.channel, thread=issue.thread if issue else None)

    def link_to(self, target: Issue | Post) -> str | None:
        """The address of an issue or a post, where the platform has them."""
        if isinstance(target, Issue):
            return self.chat.link(self.place_of(target)) if target.thread else None
        link = self.records.first(PostMessage, PostMessage.post_id == target.id)
        if link is None:
            return None
        return self.chat.link(Place(channel=self.channel, thread=link.thread), link.message)

    async def send(self, issue: Issue | None, message: Message, key: str) -> list[str]:
        """Post in an issue or in the channel, once for each key."""
        return await delivery.send(self.records, self.chat, self.place_of(issue), message, key)

    async def start(
        self, job: Job, subject_id: int, key: str = "", *, background: bool = False
    ) -> None:
        """Begin durable work, once for each job, subject and key."""
        order = Order(job.__name__, self.id, subject_id, background)
        await self.services.jobs.start(
            order, f"{self.id}-{self._born}:{order.job}:{subject_id}:{key}"
        )

    def lock(self, *name: Hashable) -> asyncio.Lock:
        """A lock, of all workers, that lets waiters through in order."""
        peers = self.services.jobs.peers
        fresh = WorkersLock(peers, f"{self.id} {name}") if peers else asyncio.Lock()
        return self._locks.setdefault(name, fresh)

    @asynccontextmanager
    async def stoppable(self, issue_id: int | None) -> AsyncIterator[None]:
        """A block that `/stop` in this issue ends at once, by raising `StoppedError` from it."""
        scope, peers = asyncio.timeout(None), self.services.jobs.peers
        try:
            async with scope:
                self._stoppable[scope] = issue_id
                with peers.stoppable(self.id, issue_id) if peers else nullcontext():
                    yield
        except TimeoutError:
            if scope.expired():
                raise StoppedError from None
            raise
        finally:
            del self._stoppable[scope]

    def stop(self, issue_id: int | None) -> int:
        """End the stoppable work of an issue and of no issue, or all of it. Returns how much."""
        peers = self.services.jobs.peers
        return self.stop_here(issue_id) + (peers.stop(self.id, issue_id) if peers else 0)

    def stop_here(self, issue_id: int | None) -> int:
        """This worker's part of `stop`."""
        scopes = [
            scope
            for scope, its_issue in self._stoppable.items()
            if (issue_id is None or its_issue in {issue_id, None}) and not scope.expired()
        ]
        for scope in scopes:
            scope.reschedule(0)
        return len(scopes)


def channel_of(record: ProjectRecord) -> Channel:
    """Where a stored project lives."""
    return Channel(
        platform=record.platform,
        space=record.space,
        id=record.channel,
        name=record.name,
        direct=record.direct,
    )
