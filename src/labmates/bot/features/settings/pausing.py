"""When a pause ends, as people say it."""

import re
from contextlib import suppress
from datetime import UTC, datetime, time, timedelta

from labmates.errors import UsageError

LONGEST = timedelta(days=366)
_SPAN = r"(\d{1,5}(?:\.\d+)?) ?(m|mins?|minutes?|h|hrs?|hours?|d|days?|w|weeks?)(?![a-z]) ?"
_MINUTES = {"m": 1, "h": 60, "d": 24 * 60, "w": 7 * 24 * 60}
_CLOCKS = "%H:%M", "%I%p", "%I:%M%p"


def end_of_pause(typed: str, present: datetime) -> datetime:
    """The moment that a span, a time of day or a date means, by the clocks of `present`."""
    words = re.sub(r"^(for|until|till) ", "", " ".join(typed.lower().split()))
    end = _after_span(words, present) or _next_time(words, present) or _dated(words, present)
    if end is None:
        raise UsageError(
            f"{typed[:40]} is not a span, a time or a date. Give one such as 2h, 17:00 or "
            "2027-03-01, or off."
        )
    if not present < end <= present + LONGEST:
        raise UsageError(f"{typed[:40]} is not within the coming year. Give a time that is.")
    return end


def _after_span(words: str, present: datetime) -> datetime | None:
    if len(words) > 40 or not re.fullmatch(f"(?:{_SPAN})+", words):
        return None
    minutes = sum(float(number) * _MINUTES[unit[0]] for number, unit in re.findall(_SPAN, words))
    # In UTC, where two hours are two hours even on the night that the clocks change.
    return present.astimezone(UTC) + min(timedelta(minutes=minutes), 2 * LONGEST)


def _next_time(words: str, present: datetime) -> datetime | None:
    clock = words.removeprefix("tomorrow").replace(" ", "")
    at = time() if words == "tomorrow" else None
    for form in _CLOCKS:
        with suppress(ValueError):
            at = datetime.strptime(clock, form).time()  # noqa: DTZ007
    if at is None:
        return None
    today = datetime.combine(present, at, present.tzinfo)
    return today + timedelta(days=words.startswith("tomorrow") or today <= present)


def _dated(words: str, present: datetime) -> datetime | None:
    try:
        moment = datetime.fromisoformat(words.upper())
    except ValueError:
        return None
    return moment.replace(tzinfo=moment.tzinfo or present.tzinfo)
