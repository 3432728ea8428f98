"""The ceiling on a day's model calls, for all projects and workers together."""

import time
from datetime import date, datetime

from labmates.errors import LabmatesError
from labmates.limits import Limits
from labmates.storage.database import Database
from labmates.storage.spending import Use, use_after
from labmates.storage.tables.base import now

BACKGROUND_SHARE = 0.9
"""Background work stops at this much, which leaves the rest for people's questions."""
_FRESH_SECONDS = 1.0


class Budget:
    """A running total of the recorded calls. Those under way count once they have ended."""

    def __init__(self, database: Database, limits: Limits) -> None:
        self._database = database
        self._limits = limits
        self._day = date.min
        self._use = Use()
        self._last_id = 0
        self._read_at: float | None = None

    def today(self) -> Use:
        """What has been used since midnight, UTC."""
        if (present := now()).date() != self._day:
            self._day, self._use, self._last_id, self._read_at = present.date(), Use(), 0, None
        if self._read_at is None or time.monotonic() - self._read_at > _FRESH_SECONDS:
            midnight = datetime.combine(present, datetime.min.time(), present.tzinfo)
            more, self._last_id = use_after(self._database, self._last_id, midnight)
            self._use, self._read_at = self._use + more, time.monotonic()
        return self._use

    def note_call(self) -> None:
        """This worker has recorded another call."""
        self._read_at = None

    def require_room(self, *, background: bool = False) -> None:
        """Raise `LabmatesError` if the day's budget is used up."""
        use, share = self.today(), BACKGROUND_SHARE if background else 1
        dollars, tokens = self._limits.daily_dollars, self._limits.daily_tokens
        if use.dollars >= share * dollars:
            raise _used_up(f"${dollars:,.2f}", "DOLLARS")
        if tokens and use.tokens >= share * tokens:
            raise _used_up(f"{tokens:,} tokens", "TOKENS")


def _used_up(amount: str, unit: str) -> LabmatesError:
    return LabmatesError(
        f"The bot has used its budget of {amount} for today. It starts afresh at midnight UTC, "
        f"or its operator can raise LABMATES_MAX_DAILY_{unit}."
    )
