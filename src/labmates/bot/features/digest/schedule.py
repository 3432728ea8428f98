"""When a project's digest goes out: how people say it, and the moments that it means."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

from labmates.bot.preferences import zone_of_place
from labmates.errors import UsageError

_DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_EVERY_DAY, _WEEKDAYS, _MONDAY = frozenset(range(7)), frozenset(range(5)), frozenset({0})
_GROUPS = {"daily": _EVERY_DAY, "day": _EVERY_DAY, "weekday": _WEEKDAYS, "weekdays": _WEEKDAYS}
_FILLERS = {"every", "each", "at", "on", "and", "in", "time", "weekly", "week"}
_CLOCK = re.compile(
    r"(?<![\w/+:.-])(?:noon|(?P<hour>\d\d?)(?:[:.h](?P<minute>\d\d))?\s*(?:(?P<half>[ap])\.?m\.?)?)"
    r"(?![\w/:])"
)
_EXAMPLES = "Try /digest daily 9am Europe/Berlin, /digest fri 16:30 or /digest off."


@dataclass(frozen=True)
class Schedule:
    """A time of day on some days of the week, by the clocks of one place."""

    zone: ZoneInfo
    days: frozenset[int] = _MONDAY
    """Monday is 0."""
    at: time = time(9)

    def __str__(self) -> str:
        return f"{self.timing}, {self.zone.key} time"

    @property
    def timing(self) -> str:
        """The days and the time, in words that `changed` reads back."""
        names = ", ".join(_DAYS[day].capitalize() for day in sorted(self.days))
        days = {_EVERY_DAY: "day", _WEEKDAYS: "weekday"}.get(self.days, names)
        return f"every {days} at {self.at:%H:%M}"

    def next_slot(self, now: datetime) -> datetime:
        """The next moment at which it comes due, in UTC."""
        return min(slot for slot in self._slots_around(now) if slot > now)

    def _slots_around(self, now: datetime) -> Iterator[datetime]:
        # One for each date, whatever the clocks do: a time that comes twice is its first coming,
        # and one that is skipped is as long after the change as it would have been.
        today = now.astimezone(self.zone).date()
        dates = (today + timedelta(days) for days in range(-1, 9))
        for date in dates:
            if date.weekday() in self.days:
                yield datetime.combine(date, self.at, self.zone).astimezone(UTC)


def changed(schedule: Schedule, words: str) -> Schedule:
    """The schedule with the days, time and zone that the words give. The rest stays."""
    words = words.casefold()
    if len(clocks := list(_CLOCK.finditer(words))) > 1:
        raise _unclear("That names more than one time.")
    if clocks:
        schedule = replace(schedule, at=_time(clocks[0]))
    rest = re.findall(r"[^\s,]+", _CLOCK.sub(" ", words))
    days = frozenset[int]().union(*map(_days, rest))
    if {"weekly", "week"} & set(rest):
        days = days or (schedule.days if len(schedule.days) == 1 else _MONDAY)
    place = " ".join(word for word in rest if not _days(word) and word not in _FILLERS)
    zone = _zone(place) if place else schedule.zone
    return replace(schedule, days=days or schedule.days, zone=zone)


def _time(clock: re.Match[str]) -> time:
    if clock[0] == "noon":
        return time(12)
    hour, minute = int(clock["hour"]), int(clock["minute"] or 0)
    if minute > 59 or hour not in (range(1, 13) if clock["half"] else range(24)):
        raise _unclear(f"{clock[0].strip()} is not a time of day.")
    if clock["half"]:
        return time(hour % 12 + 12 * (clock["half"] == "p"), minute)
    # Nobody wants a digest at "4:30" in the night, and "9" alone could be either.
    if (len(clock["hour"]) == 1 and hour < 7) or (hour <= 12 and not clock["minute"]):
        raise _unclear(f"{clock[0].strip()} could be am or pm.")
    return time(hour, minute)


def _days(word: str) -> frozenset[int]:
    if word in _GROUPS:
        return _GROUPS[word]
    first, dash, last = word.partition("-")
    start, end = _day(first), _day(last if dash else first)
    if start is None or end is None:
        return frozenset()
    return frozenset((start + step) % 7 for step in range((end - start) % 7 + 1))


def _day(word: str) -> int | None:
    stem = word.removesuffix(".").removesuffix("s")
    return next((n for n, day in enumerate(_DAYS) if len(stem) > 2 and day.startswith(stem)), None)


def _zone(place: str) -> ZoneInfo:
    if place in ("utc", "gmt"):
        return ZoneInfo("UTC")
    if name := zone_of_place(place):
        return ZoneInfo(name)
    raise _unclear(f"“{place[:60]}” is not a day, a time or a time zone.")


def _unclear(cause: str) -> UsageError:
    return UsageError(f"{cause} The schedule is unchanged. {_EXAMPLES}")
