"""Projects, and the people and personas in them."""

from datetime import datetime

from sqlalchemy import Index, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column

from labmates.storage.tables.base import Row, Scoped, points_to


class ProjectRecord(Row):
    """A channel or a direct conversation."""

    __tablename__ = "projects"
    __table_args__ = (UniqueConstraint("platform", "channel"),)

    platform: Mapped[str]
    space: Mapped[str]
    channel: Mapped[str]
    name: Mapped[str]
    direct: Mapped[bool]
    settings: Mapped[dict[str, str]] = mapped_column(default=dict)
    panel: Mapped[list[str] | None]
    """The panel's handles, once it has been changed."""
    current_issue_id: Mapped[int | None]
    """The running issue of a direct conversation."""
    library_version: Mapped[int] = mapped_column(default=0)
    """Rises whenever passages come or go, which tells a search index to catch up."""
    embedding_model: Mapped[str | None]
    """The model that made the project's vectors."""


class Person(Scoped):
    """Someone who has taken part in a project."""

    __tablename__ = "people"
    __table_args__ = (UniqueConstraint("project_id", "account"),)

    account: Mapped[str]
    """Their id on the platform."""
    name: Mapped[str]
    told_of_limit_until: Mapped[datetime | None]


class Persona(Scoped):
    """A persona written or edited for this project. Untouched starters have no row."""

    __tablename__ = "personas"
    __table_args__ = (UniqueConstraint("project_id", "handle"),)

    handle: Mapped[str]
    profile: Mapped[dict[str, str]]
    model: Mapped[str | None]
    person_id: Mapped[int | None] = points_to("people")
    """Who added it, or first changed it."""
    key: Mapped[str | None]
    """Of the turn in which they did."""


class Spending(Scoped):
    """Persona replies that someone asked for, counted against the limits."""

    __tablename__ = "spendings"
    __table_args__ = (Index(None, "created_at"),)

    account: Mapped[str]
    replies: Mapped[int]
