"""Pipelines, and the runs of pipelines and debates."""

from enum import StrEnum
from typing import Any

from sqlalchemy import UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column

from labmates.storage.tables.base import Scoped, part_of, points_to


class SavedPipeline(Scoped):
    """A pipeline written for this project. The shipped ones have no row."""

    __tablename__ = "pipelines"
    __table_args__ = (UniqueConstraint("project_id", "name"),)

    name: Mapped[str]
    person_id: Mapped[int | None] = part_of("people")
    definition: Mapped[dict[str, Any]]


class RunState(StrEnum):
    """How far a run has got."""

    RUNNING = "RUNNING"
    FINISHED = "FINISHED"
    FAILED = "FAILED"
    STOPPED = "STOPPED"


class Run(Scoped):
    """Personas taking turns on one post."""

    __tablename__ = "runs"
    __table_args__ = (UniqueConstraint("project_id", "key"),)

    key: Mapped[str]
    issue_id: Mapped[int] = part_of("issues")
    subject_id: Mapped[int] = part_of("posts")
    person_id: Mapped[int] = part_of("people")
    name: Mapped[str]
    """Its pipeline's, or "debate"."""
    plan: Mapped[dict[str, Any]]
    """As it was at the start, whatever is edited later."""
    state: Mapped[RunState] = mapped_column(default=RunState.RUNNING)
    attempt: Mapped[str] = mapped_column(default="first")
    """Or the key of the turn that retried it."""
    listening: Mapped[bool] = mapped_column(default=True)
    """Whether a turn is still to begin, which could take in a person's message."""
    heard: Mapped[int]
    """The issue's latest post when the last finished turn began."""


class RunTurn(Scoped):
    """A turn that has been taken."""

    __tablename__ = "run_turns"
    __table_args__ = (UniqueConstraint("run_id", "number"),)

    run_id: Mapped[int] = part_of("runs")
    number: Mapped[int]
    cue: Mapped[str]
    """Why its persona spoke, such as "rebutted" or "challenge"."""
    post_id: Mapped[int | None] = points_to("posts")
    retrieved: Mapped[list[int]] = mapped_column(default=list)
    """The passages that were found for it."""
    repeats: Mapped[bool] = mapped_column(default=False)
