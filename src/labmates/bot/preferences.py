"""A project's settings: what managers choose in chat."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from typing import Literal
from zoneinfo import ZoneInfo, available_timezones

from tzlocal import get_localzone

from labmates.errors import UsageError, did_you_mean


@dataclass(frozen=True)
class Setting[T]:
    """It is stored as the text that was typed, and empty text means its default."""

    name: str
    label: str
    hint: str
    read: Callable[[str], T]
    """The value that a text stands for. Raises `UsageError` if it stands for none."""
    default: str = ""
    kind: Literal["line", "paragraph", "choice", "people"] = "line"
    choices: tuple[str, ...] = ()

    def value_in(self, stored: Mapping[str, str]) -> T:
        """Its value among a project's stored settings."""
        return self.read(stored.get(self.name) or self.default)


def switch(name: str, label: str, hint: str, *, default: bool) -> Setting[bool]:
    """A setting that is on or off."""

    def read(text: str) -> bool:
        if text.lower() not in {"on", "off"}:
            raise UsageError(f"{label} is either on or off.")
        return text.lower() == "on"

    return Setting(name, label, hint, read, "on" if default else "off", "choice", ("on", "off"))


def choice(name: str, label: str, hint: str, choices: Sequence[str]) -> Setting[str]:
    """A setting that is one of a few words, by default the first."""
    return Setting(name, label, hint, str.lower, choices[0], "choice", tuple(choices))


@cache
def _zone_names() -> dict[str, str]:
    """Every time zone's name, by its lower case. Listing them reads hundreds of files."""
    return {name.casefold(): name for name in sorted(available_timezones())}


def time_zone(text: str) -> ZoneInfo:
    """The zone of this name or city in any letter case, or the operator's for no name."""
    if not text:
        return get_localzone()
    zones = _zone_names()
    if name := zones.get(text.casefold()) or zone_of_place(text):
        return ZoneInfo(name)
    raise UsageError(
        f"{text[:40]} is not a time zone.{did_you_mean(text, zones)} "
        "Give one such as Europe/Berlin."
    )


def zone_of_place(place: str) -> str | None:
    """The name of the zone that ends in a place, such as "new york" or "europe/berlin"."""
    ending = "/" + "_".join(place.casefold().split())
    # Not EST or CET, which leave open whether the clocks change, nor Etc/GMT+2, which is UTC-2.
    zones = (name for name in _zone_names().values() if re.match(r"(?!Etc/)\w+/", name))
    return next((name for name in zones if f"/{name.casefold()}".endswith(ending)), None)


def _moment(text: str) -> datetime | None:
    return datetime.fromisoformat(text) if text else None


MANAGERS = Setting(
    "managers", "Managers", "Besides the platform's admins", str.split, kind="people"
)
BLOCKED = Setting("blocked", "Blocked people", "The bot ignores them", str.split, kind="people")
PAUSE = Setting("pause", "Paused until", "Such as 2h, 17:00 or 2027-03-01", _moment)
EDITING = Setting(
    "editing",
    "Who may edit",
    "Personas, pipelines, the library and the notepad",
    str.lower,
    kind="choice",
    choices=("anyone", "managers"),
)
FOLLOW_UPS = switch("follow-ups", "Follow-ups", "Answer a follow-up with no mention", default=True)
STUDY_CHANNEL = switch(
    "study",
    "Study channel",
    "Mentions start lessons; no personas or digest",
    default=False,
)
TIME_ZONE = Setting("timezone", "Time zone", "Such as Europe/Berlin", time_zone)
STANDING_NOTE = Setting(
    "note", "About the group", "Every persona is always told this", str, kind="paragraph"
)
