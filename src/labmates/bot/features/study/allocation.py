"""Which arrangement a student's lessons have."""

from collections import Counter
from random import Random

from labmates.bot.features.study.turns import Arrangement
from labmates.bot.preferences import choice
from labmates.bot.project import Project
from labmates.storage.tables.projects import Person
from labmates.storage.tables.study import Allocation

ARRANGEMENT = choice(
    "arrangement",
    "Who is in a lesson",
    "Tutor and peers (both), one of them, nobody, or dealt to each student at random",
    [*(arrangement.value for arrangement in Arrangement), "random"],
)


def arrangement_for(project: Project, student: Person, random: Random) -> Arrangement:
    """The teacher's choice, or else the student's lot, drawn so that the groups stay level."""
    if (chosen := project.setting(ARRANGEMENT)) != "random":
        return Arrangement(chosen)
    lots = {row.person_id: row.arrangement for row in project.records.all(Allocation)}
    if student.id not in lots:
        sizes = Counter(lots.values())
        lot = min(Arrangement, key=lambda arrangement: (sizes[arrangement], random.random()))
        project.records.add_once(Allocation(person_id=student.id, arrangement=lot.value))
        return lot
    return Arrangement(lots[student.id])
