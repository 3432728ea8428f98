"""The bot as adapters meet it."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from datetime import UTC, datetime, timedelta
from uuid import uuid4

from apscheduler.schedulers.asyncio import AsyncIOScheduler  # type: ignore[import-untyped]
from apscheduler.triggers.cron import CronTrigger  # type: ignore[import-untyped]
from cachetools import LRUCache

from labmates.bot.access import is_served
from labmates.bot.admission import concerns_us, key_of
from labmates.bot.chat import Chat, CommandEntry
from labmates.bot.conversation import after_a_lull, after_posts
from labmates.bot.dispatch import handle_event
from labmates.bot.events import Channel, Event, Invoked, Place, Said
from labmates.bot.failures import as_told
from labmates.bot.feature import Job
from labmates.bot.jobs import Order
from labmates.bot.pacing import Pace
from labmates.bot.project import Project, channel_of
from labmates.bot.services import Services
from labmates.bot.upkeep import prune, scrub
from labmates.bot.views import Message
from labmates.personas.models.queue import in_background
from labmates.storage.outages import NoRoomError, through_outages
from labmates.storage.tables.base import now
from labmates.storage.tables.discussion import Issue
from labmates.storage.tables.projects import ProjectRecord
from labmates.storage.tables.upkeep import Erasure
from labmates.storage.tables.work import Arrival

logger = logging.getLogger(__name__)

LATELY = timedelta(days=14)
OVERDUE = timedelta(seconds=10)
NOT_SERVED = "This bot's operator has not allowed it here. Ask them, or run your own labmates."


class Bot:
    """Takes events from every platform, and makes a durable job of each that concerns it."""

    def __init__(self, services: Services) -> None:
        self.services = services
        self._projects: dict[int, Project] = {}
        self._attached: defaultdict[str, asyncio.Event] = defaultdict(asyncio.Event)
        self._pace = Pace()
        jobs: list[Job] = [handle_event, after_posts, after_a_lull]
        jobs += [job for feature in services.features for job in feature.jobs]
        self._jobs = {job.__name__: job for job in jobs}
        self._told = LRUCache[str, bool](maxsize=1_000)
        # It only fires. What is due is on record, so a late or missed tick loses nothing.
        self._clock = AsyncIOScheduler(timezone=UTC, job_defaults={"misfire_grace_time": None})

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """Accept events. A platform's jobs wait until its chat is attached."""
        self._clock.add_job(self._tick, CronTrigger(second=0, timezone=UTC))
        self._clock.add_job(prune, CronTrigger(minute=30, timezone=UTC), [self.services])
        self._clock.start()
        if peers := self.services.jobs.peers:
            peers.on_stop = self._stop_here
        try:
            async with self.services.jobs.launched(self._run):
                yield
        finally:
            self._clock.shutdown()
            for project in self._projects.values():
                project.library.index.close()

    async def attach(self, chat: Chat) -> None:
        """Begin to answer on a platform that is ready to post."""
        self.services.chats[chat.platform] = chat
        self._attached[chat.platform].set()
        await self._start_unhandled(now())
        if self.services.public:
            self._clock.add_job(self._tick)  # At once, for what came due while it was away.

    async def start_due(self) -> None:
        """Begin the jobs whose time has come. A terminal sees to its own project alone."""
        for feature in self.services.features:
            for due in feature.due(self.services.database) if feature.due else ():
                is_ours = self.services.public or due.project_id in self._projects
                project = self.project(due.project_id) if is_ours else None
                if project and self._reaches(project.channel):
                    await project.start(due.job, due.subject_id, due.key, background=True)

    async def receive(self, event: Event) -> bool:
        """Return once the event is safe to acknowledge. False for a repeat, which is ignored."""
        channel = event.place.channel
        await self._attached[channel.platform].wait()
        if not self._reaches(channel):
            await self._turn_away(event)
            return True
        try:
            return await through_outages(lambda: self._accept(event))
        except NoRoomError as error:
            await self._admit(event, error)
            raise

    async def _accept(self, event: Event) -> bool:
        channel = event.place.channel
        record = self.services.database.project(channel.platform, channel.id)
        if not concerns_us(event, self._project_of(record) if record else None, self.services):
            return True
        project = self._project_of(record or self._add_project(channel))
        if record and channel.name not in {"", record.name}:
            project.records.change_project(name=channel.name)
            project.channel = channel
        arrival = Arrival(key=key_of(event), event=event.model_dump_json())
        # A repeat starts nothing: only the worker that had it first can answer a click.
        if fresh := project.records.add_once(arrival):
            await project.start(handle_event, arrival.id)
        return fresh

    async def _admit(self, event: Event, error: NoRoomError) -> None:
        """Tell the asker, once, since the platform will hand the message over again."""
        if self.services.public and isinstance(event, Said) and event.id not in self._told:
            self._told[event.id] = True
            chat = self.services.chats[event.place.channel.platform]
            if not await chat.tell(event, message := Message(text=str(error), kind="error")):
                await chat.send(event.place, message, uuid4().hex[:16])

    def commands(self) -> Sequence[CommandEntry]:
        """The commands that people can type."""
        return self.services.commands.entries()

    def places(self, platform: str) -> Sequence[Place]:
        """The channels, and their lately active threads, to read again after a gap."""
        database = self.services.database
        records = database.across_projects(ProjectRecord, ProjectRecord.platform == platform)
        channels = {record.id: channel_of(record) for record in records}
        issues = database.across_projects(
            Issue, Issue.thread.is_not(None), Issue.active_at > now() - LATELY
        )
        return [Place(channel=channel) for channel in channels.values()] + [
            Place(channel=channels[issue.project_id], thread=issue.thread)
            for issue in issues
            if issue.project_id in channels
        ]

    def project(self, project_id: int) -> Project | None:
        """The project with this id, if there is one."""
        found = self.services.database.across_projects(
            ProjectRecord, ProjectRecord.id == project_id
        )
        return self._project_of(found[0]) if found else None

    def _reaches(self, channel: Channel) -> bool:
        if not (chat := self.services.chats.get(channel.platform)):
            return False
        return not self.services.public or is_served(channel, self.services.settings, chat.home)

    def _project_of(self, record: ProjectRecord) -> Project:
        if record.id not in self._projects:
            self._projects[record.id] = Project(self.services, record)
        return self._projects[record.id]

    def _add_project(self, channel: Channel) -> ProjectRecord:
        fields = channel.model_dump(exclude={"id"})
        return self.services.database.add_project(ProjectRecord(channel=channel.id, **fields))

    async def _tick(self) -> None:
        try:
            await self.start_due()
            await self._start_unhandled(now() - OVERDUE)
            erasures = self.services.database.across_projects(Erasure)
            for project in filter(None, map(self.project, {e.project_id for e in erasures})):
                await scrub(project)
        except Exception as error:  # noqa: BLE001 - the next tick tries again
            logger.warning("Timed work was put off: %s", as_told(error))

    async def _start_unhandled(self, before: datetime) -> None:
        """A crash may have come between storing an event and starting its job."""
        orders = await self.services.jobs.under_way()
        started = {order.subject_id for order in orders if order.job == handle_event.__name__}
        unhandled = Arrival.event.is_not(None), Arrival.created_at <= before
        for arrival in self.services.database.across_projects(Arrival, *unhandled):
            # Starting one again would do no harm, but would poll the database until it ended.
            project = None if arrival.id in started else self.project(arrival.project_id)
            if project and project.channel.platform in self.services.chats:
                await project.start(handle_event, arrival.id)

    def _stop_here(self, project_id: int, issue_id: int | None) -> None:
        if project := self._projects.get(project_id):
            project.stop_here(issue_id)

    async def _turn_away(self, event: Event) -> None:
        if isinstance(event, Invoked):
            chat = self.services.chats[event.place.channel.platform]
            await chat.tell(event, Message(text=NOT_SERVED, kind="error"))
            chat.finished(event)

    async def _run(self, order: Order) -> None:
        in_background.set(order.background)
        try:
            if project := self._projects.get(order.project_id) or self.project(order.project_id):
                await self._attached[project.channel.platform].wait()
                async with self._pace.turn(background=order.background):
                    await self._jobs[order.job](project, order.subject_id)
        except Exception as error:  # noqa: BLE001 - DBOS would store its text
            logger.warning("The job %s failed: %s", order.job, as_told(error))
