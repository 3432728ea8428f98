"""Whose call goes next, when more are wanted than may run at once."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field

in_background = ContextVar("in_background", default=False)
"""Whether nobody is waiting for the work that makes the call."""

_LEAST_SHARE = 8
"""A full panel always thinks at once."""


@dataclass(eq=False)
class _Ticket:
    project_id: int
    background: bool
    called: asyncio.Event = field(default_factory=asyncio.Event)


class CallQueue:
    """People go before background work, and then the project with the fewest calls running.

    One project, like all background work together, gets at most an eighth of the places.
    """

    def __init__(self, places: int) -> None:
        self._places = places
        self._share = max(places // 8, _LEAST_SHARE)
        self._waiting: list[_Ticket] = []
        self._running = Counter[int]()
        self._in_background = 0

    @property
    def waiting(self) -> int:
        """How many calls have no place yet."""
        return len(self._waiting)

    @asynccontextmanager
    async def place(self, project_id: int) -> AsyncIterator[None]:
        """Wait for a turn, and hold it."""
        self._waiting.append(ticket := _Ticket(project_id, in_background.get()))
        try:
            self._call_next()
            await ticket.called.wait()
            yield
        finally:
            if ticket.called.is_set():
                self._count(ticket, -1)
                self._call_next()
            else:
                self._waiting.remove(ticket)

    def _call_next(self) -> None:
        while self._running.total() < self._places and (
            fit := [*filter(self._fits, self._waiting)]
        ):
            ticket = min(fit, key=lambda one: (one.background, self._running[one.project_id]))
            self._waiting.remove(ticket)
            self._count(ticket, 1)
            ticket.called.set()

    def _fits(self, ticket: _Ticket) -> bool:
        crowded = ticket.background and self._in_background >= self._share
        return not crowded and self._running[ticket.project_id] < self._share

    def _count(self, ticket: _Ticket, change: int) -> None:
        self._running[ticket.project_id] += change
        self._in_background += change * ticket.background
