"""Work under way and done: what lets a crash lose nothing and double nothing."""

from datetime import datetime
from enum import StrEnum

from sqlalchemy import Index, UniqueConstraint, text
from sqlalchemy.orm import Mapped, mapped_column

from labmates.storage.tables.base import Scoped, part_of, points_to

_UNHANDLED = text("event IS NOT NULL")


class Arrival(Scoped):
    """An event that was accepted. Its row stays, to refuse a repeat."""

    __tablename__ = "arrivals"
    __table_args__ = (
        UniqueConstraint("project_id", "key"),
        Index("ix_arrivals_unhandled", "id", sqlite_where=_UNHANDLED, postgresql_where=_UNHANDLED),
    )

    key: Mapped[str]
    event: Mapped[str | None]
    """The event as JSON, until it has been handled."""


class ReplyState(StrEnum):
    """How far a reply has got."""

    WAITING = "WAITING"
    THINKING = "THINKING"
    DELIVERED = "DELIVERED"
    FAILED = "FAILED"
    STOPPED = "STOPPED"


class Reply(Scoped):
    """A persona's duty to answer a post."""

    __tablename__ = "replies"

    issue_id: Mapped[int] = part_of("issues")
    question_id: Mapped[int] = part_of("posts")
    persona: Mapped[str]
    state: Mapped[ReplyState] = mapped_column(default=ReplyState.WAITING)
    attempt: Mapped[str] = mapped_column(default="first")
    """The key of the turn that is to finish it: the one that asked, or that retried."""
    post_id: Mapped[int | None] = points_to("posts")
    finished_at: Mapped[datetime | None]
    quick: Mapped[bool] = mapped_column(default=False)
    """Whether it is a short answer with no act."""


class Delivery(Scoped):
    """A message that is recorded before it is sent, and marked after."""

    __tablename__ = "deliveries"
    __table_args__ = (UniqueConstraint("project_id", "key"),)

    key: Mapped[str]
    attempted_at: Mapped[datetime]
    thread: Mapped[str | None]
    messages: Mapped[list[str] | None]
    """The platform's ids, once it is known to have landed."""


class Offer(Scoped):
    """A private message or a form that waits for one person's click."""

    __tablename__ = "offers"

    person_id: Mapped[int] = part_of("people")
    content: Mapped[str] = mapped_column(info={"private": True})


class ModelCall(Scoped):
    """One request to a model, without its text."""

    __tablename__ = "model_calls"
    __table_args__ = (Index(None, "created_at"),)

    purpose: Mapped[str]
    persona: Mapped[str | None]
    model: Mapped[str]
    repair: Mapped[bool] = mapped_column(default=False)
    failed: Mapped[bool] = mapped_column(default=False)
    prompt_tokens: Mapped[int] = mapped_column(default=0)
    completion_tokens: Mapped[int] = mapped_column(default=0)
    cost: Mapped[float | None]
    """In US dollars, or None if the model's prices are unknown."""
    seconds: Mapped[float]
