"""Which arrangement a student's lessons have."""

from collections import Counter
from random import Random

from labmates.bot.features.study.turns import Arrangement
from labmates.bot.preferences import Setting
from labmates.bot.project import Project
from labmates.errors import UsageError
from labmates.storage.tables.projects import Person
from labmates.storage.tables.study import Allocation

_CHOICES = (*(arrangement.value for arrangement in Arrangement), "random")


def _read(text: str) -> Arrangement | None:
    if text.lower() not in _CHOICES:
        raise UsageError(f"A lesson's arrangement is one of {', '.join(_CHOICES)}.")
    return None if text.lower() == "random" else Arrangement(text.lower())


ARRANGEMENT = Setting(
    "arrangement",
    "Who is in a lesson",
    "Tutor and peers (both), one of them, nobody, or dealt to each student at random",
    _read,
    Arrangement.BOTH.value,
    "choice",
    _CHOICES,
)


def arrangement_for(project: Project, student: Person, random: Random) -> Arrangement:
    """The teacher's choice, or else the student's lot, drawn so that the groups stay level."""
    if chosen := project.setting(ARRANGEMENT):
        return chosen
    lots = {row.person_id: row.arrangement for row in project.records.all(Allocation)}
    if student.id not in lots:
        sizes = Counter(lots.values())
        lot = min(Arrangement, key=lambda arrangement: (sizes[arrangement], random.random()))
        project.records.add_once(Allocation(person_id=student.id, arrangement=lot.value))
        return lot
    return Arrangement(lots[student.id])
