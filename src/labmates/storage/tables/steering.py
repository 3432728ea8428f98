"""What-ifs, branches and decisions."""

from sqlalchemy import UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column

from labmates.storage.tables.base import Scoped, part_of, points_to


class WhatIf(Scoped):
    """A preview that someone asked for. Its row outlives its text, and so can be counted."""

    __tablename__ = "what_ifs"
    __table_args__ = (UniqueConstraint("project_id", "key"),)

    key: Mapped[str]
    person_id: Mapped[int] = part_of("people")
    issue_id: Mapped[int] = part_of("issues")
    draft: Mapped[str | None] = mapped_column(info={"private": True})
    """The post as JSON, until it is posted or expires."""
    post_id: Mapped[int | None] = points_to("posts")
    posted_by: Mapped[str | None]
    """The key of the turn that posted it."""


class Branch(Scoped):
    """An issue that someone opened from a post."""

    __tablename__ = "branches"
    __table_args__ = (UniqueConstraint("issue_id"),)

    key: Mapped[str]
    person_id: Mapped[int] = part_of("people")
    issue_id: Mapped[int] = part_of("issues")
    named_after: Mapped[int | None] = points_to("posts")
    """The post whose words are its title, if none was given."""


class Decision(Scoped):
    """The post that an issue's decision was taken from, and goes with."""

    __tablename__ = "decisions"
    __table_args__ = (UniqueConstraint("issue_id"),)

    issue_id: Mapped[int] = part_of("issues")
    post_id: Mapped[int] = part_of("posts")
