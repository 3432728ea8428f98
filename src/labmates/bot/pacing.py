"""The order in which jobs get the processor when many begin at once."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

SPACING_SECONDS = 0.015
"""About what a question takes to reach the model."""
PATIENCE_SECONDS = 5
_IDLE_ROUND_SECONDS = 0.001
_PAUSES = (0.005, 0.05, 0.25, 0.5, 0.5, 0.5)


async def spare_moment() -> None:
    """Wait until the event loop has nothing else to do, for two seconds at most."""
    for pause in _PAUSES:
        started = time.monotonic()
        await asyncio.sleep(0)
        if time.monotonic() - started < _IDLE_ROUND_SECONDS:
            return
        await asyncio.sleep(pause)


class Pace:
    """Left alone, a burst of questions advances in step, and none reaches the model before all do.

    Spaced out, the first are with the model while the rest are being prepared.
    """

    def __init__(self) -> None:
        self._gate = asyncio.Lock()
        self._awaited = 0
        self._calm = asyncio.Event()
        self._calm.set()

    @asynccontextmanager
    async def turn(self, *, background: bool) -> AsyncIterator[None]:
        """A job's run. One that nobody waits for gives way to the others, for a while."""
        if background:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._calm.wait(), PATIENCE_SECONDS)
            yield
            return
        self._awaited += 1
        self._calm.clear()
        try:
            await self._gate.acquire()
            asyncio.get_running_loop().call_later(SPACING_SECONDS, self._gate.release)
            yield
        finally:
            self._awaited -= 1
            if not self._awaited:
                self._calm.set()
