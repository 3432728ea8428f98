"""A project's schedule, kept as a setting in the words that people use."""

from zoneinfo import ZoneInfo

from labmates.bot.features.digest.schedule import Schedule, changed
from labmates.bot.preferences import STUDY_CHANNEL, TIME_ZONE, Setting
from labmates.bot.project import Project
from labmates.storage.tables.projects import ProjectRecord

_OFF = "off"


def _checked(words: str) -> str:
    if words.lower() in {_OFF, "stop", "never"}:
        return _OFF
    changed(Schedule(ZoneInfo("UTC")), words)
    return words


DIGEST = Setting("digest", "Digest", "Such as daily 9am, fri 16:30 or off", _checked)


def schedule_of(project: ProjectRecord) -> Schedule | None:
    """None if it is off, as it is at first in a direct conversation, where nobody misses a post."""
    words = DIGEST.value_in(project.settings)
    if words == _OFF or (project.direct and not words) or STUDY_CHANNEL.value_in(project.settings):
        return None
    return changed(Schedule(TIME_ZONE.value_in(project.settings)), words)


def reschedule(project: Project, words: str) -> None:
    """Change what the words name. Unless they name another zone, it follows the project's."""
    if _checked(words) != _OFF:
        usual = Schedule(project.setting(TIME_ZONE))
        schedule = changed(schedule_of(project.records.project()) or usual, words)
        words = schedule.timing if schedule.zone.key == usual.zone.key else str(schedule)
    project.change_setting(DIGEST, words)
