"""Reactions, working marks and other side work, which never delay a post."""

import asyncio
import logging
from collections import Counter
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager

from labmates.bot.pacing import spare_moment
from labmates.errors import LabmatesError

log = logging.getLogger(__name__)

Job = Callable[[], Awaitable[object]]


class Marks:
    """Runs jobs in the background, in order within a channel. One that fails is dropped."""

    def __init__(self) -> None:
        self._pending: set[asyncio.Task[None]] = set()
        self._last: dict[str, asyncio.Task[None]] = {}
        self._holders: Counter[tuple[str, str]] = Counter()

    def queue(self, channel: str, job: Job) -> None:
        """Run the job once the channel's earlier ones have ended."""
        task = asyncio.create_task(self._run(channel, job, after=self._last.get(channel)))
        self._last[channel] = task
        self._pending.add(task)
        task.add_done_callback(self._pending.discard)

    @contextmanager
    def working(self, channel: str, message: str, show: Job, clear: Job) -> Iterator[None]:
        """Queue `show` as a message's first block begins, and `clear` as its last one ends."""
        mark = (channel, message)
        self._holders[mark] += 1
        if self._holders[mark] == 1:
            self.queue(channel, show)
        try:
            yield
        finally:
            self._holders[mark] -= 1
            if not self._holders[mark]:
                del self._holders[mark]
                self.queue(channel, clear)

    async def drain(self, seconds: float = 10) -> None:
        """Wait for every queued job, and give up on those that take longer than this."""
        try:
            async with asyncio.timeout(seconds):
                while self._pending:
                    await asyncio.wait(self._pending)
        except TimeoutError:
            log.warning("Dropped %d unfinished marks.", len(self._pending))
            for task in self._pending:
                task.cancel()
            await asyncio.gather(*self._pending, return_exceptions=True)

    async def _run(self, channel: str, job: Job, after: asyncio.Task[None] | None) -> None:
        try:
            await spare_moment()  # First, or under steady load the waits would add up.
            if after:
                await asyncio.wait([after])
            await job()
        except Exception as error:  # noqa: BLE001
            # An SDK's own wording can quote a message.
            cause = error if isinstance(error, LabmatesError) else type(error).__name__
            log.warning("Dropped a mark in %s: %s", channel, cause)
        finally:
            if self._last.get(channel) is asyncio.current_task():
                del self._last[channel]
