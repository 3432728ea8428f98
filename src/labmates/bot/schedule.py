"""The clock. It only fires: what is due is on record, and is done by durable jobs."""

import asyncio
import logging
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from datetime import UTC

from apscheduler.schedulers.asyncio import AsyncIOScheduler

from labmates.bot.failures import as_told
from labmates.bot.project import Project
from labmates.storage.tables.base import now

logger = logging.getLogger(__name__)


class Clock:
    """Offers each project to each feature's `every_minute`, on the minute."""

    def __init__(self, projects: Callable[[], Iterable[Project]]) -> None:
        self._projects = projects
        self._scheduler = AsyncIOScheduler(timezone=UTC, job_defaults={"misfire_grace_time": None})

    @contextmanager
    def running(self) -> Iterator[None]:
        """Fire until the block ends."""
        self._scheduler.add_job(self._tick, "cron", second=0)
        self._scheduler.start()
        try:
            yield
        finally:
            self._scheduler.shutdown()

    def catch_up(self) -> None:
        """Fire at once as well, for what came due while the bot was away."""
        self._scheduler.add_job(self._tick, "date", run_date=now())

    async def _tick(self) -> None:
        for project in self._projects():
            for feature in project.services.features:
                try:
                    if feature.every_minute:
                        await feature.every_minute(project)
                except Exception as error:  # noqa: BLE001 - the other projects still get their turn
                    logger.warning("Scheduled work was put off: %s", as_told(error))
            await asyncio.sleep(0)
