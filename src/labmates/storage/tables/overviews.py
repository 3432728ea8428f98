"""Digests and lab meetings. Neither holds any text: it is all in the posts."""

from datetime import datetime

from sqlalchemy import UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column

from labmates.storage.tables.base import Scoped, part_of


class Digest(Scoped):
    """A slot of a project's digest: the coming one, or a past one."""

    __tablename__ = "digests"
    __table_args__ = (UniqueConstraint("project_id", "slot"),)

    slot: Mapped[datetime]
    done: Mapped[bool] = mapped_column(default=False)
    last_post_id: Mapped[int | None]
    """The newest post that it covered, once it has gone out."""


class Meeting(Scoped):
    """A lab meeting, whose notes are an issue's posts."""

    __tablename__ = "meetings"
    __table_args__ = (UniqueConstraint("issue_id"),)

    issue_id: Mapped[int] = part_of("issues")
    ended_by: Mapped[str | None]
    """The key of the turn that last took its minutes."""
    last_post_id: Mapped[int | None]
    """The newest post that those minutes covered."""
