"""The ceiling on a day's model calls, for all projects and workers together."""

import time
from datetime import datetime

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
        self._hour: datetime | None = None
        self._use = Use()
        self._last_id = 0
        self._read_at: float | None = None

    def today(self) -> Use:
        """What has been used since midnight, UTC."""
        # Counted afresh each hour, since workers can commit their calls out of the order of ids.
        if (hour := now().replace(minute=0, second=0, microsecond=0)) != self._hour:
            self._hour, self._use, self._last_id, self._read_at = hour, Use(), 0, None
        if self._read_at is None or time.monotonic() - self._read_at > _FRESH_SECONDS:
            midnight = hour.replace(hour=0)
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
            raise _used_up(in_dollars(dollars), "DOLLARS")
        if tokens and use.tokens >= share * tokens:
            raise _used_up(f"{tokens:,} tokens", "TOKENS")


def in_dollars(amount: float) -> str:
    """Such as "$25.00", with more digits where cents would round it away."""
    return f"${amount:.4f}" if 0 < amount < 0.1 else f"${amount:,.2f}"


def _used_up(amount: str, unit: str) -> LabmatesError:
    return LabmatesError(
        f"The bot has used its budget of {amount} for today. It starts afresh at midnight UTC, "
        f"or its operator can raise LABMATES_MAX_DAILY_{unit}."
    )
