"""Lessons, students' results, and teachers' problems."""

from datetime import datetime
from typing import Any

from sqlalchemy import UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column

from labmates.storage.tables.base import Scoped, part_of, points_to


class Lesson(Scoped):
    """An issue in which one problem is worked on."""

    __tablename__ = "lessons"

    issue_id: Mapped[int] = part_of("issues")
    source_id: Mapped[int | None] = part_of("posts")
    """The post with a student's own problem, without which the lesson goes."""
    transcription: Mapped[str | None]
    """What a photograph was read as, until its sender confirms it."""
    problem: Mapped[dict[str, Any] | None]
    arrangement: Mapped[str]
    peers_shown: Mapped[bool] = mapped_column(default=False)
    follow_ups: Mapped[int] = mapped_column(default=0)
    uncorrected_since: Mapped[datetime | None] = mapped_column(index=True)
    """When it was last active, for as long as a planted error has not been named."""
    over: Mapped[bool] = mapped_column(default=False)


class Learner(Scoped):
    """One student's part in a lesson, which outlasts the lesson's thread."""

    __tablename__ = "learners"
    __table_args__ = (UniqueConstraint("lesson_id", "person_id"),)

    lesson_id: Mapped[int | None] = points_to("lessons")
    person_id: Mapped[int] = part_of("people")
    topic: Mapped[str]
    """Empty for a student's own problem."""
    title: Mapped[str]
    arrangement: Mapped[str]
    tries: Mapped[int] = mapped_column(default=0)
    solved: Mapped[bool | None]
    """None while they work, and false if they gave up."""


class Exam(Scoped):
    """A private test: a studied problem with new numbers, and one answer."""

    __tablename__ = "exams"

    learner_id: Mapped[int] = part_of("learners")
    """The latest lesson on its topic."""
    person_id: Mapped[int] = part_of("people")
    problem: Mapped[dict[str, Any]]
    answer: Mapped[str | None]
    is_right: Mapped[bool | None]
    marked_in: Mapped[str | None]
    """The key of the turn that answered it."""


class Allocation(Scoped):
    """The arrangement that chance gave a student, for all their lessons."""

    __tablename__ = "allocations"
    __table_args__ = (UniqueConstraint("project_id", "person_id"),)

    person_id: Mapped[int] = part_of("people")
    arrangement: Mapped[str]


class OwnTemplate(Scoped):
    """A problem template that a teacher imported."""

    __tablename__ = "problem_templates"

    topic: Mapped[str]
    template: Mapped[dict[str, Any]]
