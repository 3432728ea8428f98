"""Issues, their posts, and what hangs on a post."""

from datetime import datetime
from enum import StrEnum

from sqlalchemy import UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from labmates.storage.tables.base import Scoped, now, part_of, points_to
from labmates.storage.tables.library import Extent

DELIBERATIONS = ("discussion", "meeting")
"""The kinds of issue that are labelled, mapped and digested, unlike students' work."""


class Act(StrEnum):
    """The move that a post makes."""

    ISSUE = "ISSUE"
    CLAIM = "CLAIM"
    SUPPORT = "SUPPORT"
    REBUT = "REBUT"
    QUESTION = "QUESTION"
    CONCEDE = "CONCEDE"
    WITHDRAW = "WITHDRAW"


class Issue(Scoped):
    """A thread. If it is a branch, its first post's parent is in another issue."""

    __tablename__ = "issues"
    __table_args__ = (UniqueConstraint("project_id", "thread"),)

    title: Mapped[str]
    thread: Mapped[str | None]
    """The platform's thread. None in a direct conversation."""
    kind: Mapped[str] = mapped_column(default="discussion")
    """Or a feature's own kind, such as a meeting or a lesson."""
    follow_ups: Mapped[bool] = mapped_column(default=True)
    decision: Mapped[str | None]
    decided_at: Mapped[datetime | None]
    active_at: Mapped[datetime] = mapped_column(default=now)


class Citation(Scoped):
    """A passage that a post cites, as it was when the persona read it."""

    __tablename__ = "citations"

    post_id: Mapped[int] = part_of("posts")
    paper_id: Mapped[int | None] = points_to("papers")
    title: Mapped[str]
    source: Mapped[str]
    """How it is shown, such as "Keim et al. 2024, p. 4"."""
    page: Mapped[int | None]
    heading: Mapped[str | None]
    passage: Mapped[str]
    extent: Mapped[Extent] = mapped_column(default=Extent.FULL_TEXT)
    path: Mapped[str | None]
    """How the graph led to it, if it did."""


class Post(Scoped):
    """A message in an issue."""

    __tablename__ = "posts"

    issue_id: Mapped[int] = part_of("issues")
    parent_id: Mapped[int | None] = points_to("posts")
    """None for an issue's first post unless it is a branch, and where the parent was deleted."""
    person_id: Mapped[int | None] = part_of("people")
    author: Mapped[str]
    """A persona's handle, or a person's name."""
    author_name: Mapped[str]
    act: Mapped[Act | None]
    act_is_chosen: Mapped[bool] = mapped_column(default=False)
    """Whether a person set the act with a reaction, so that inference leaves it alone."""
    text: Mapped[str]
    quoted: Mapped[str] = mapped_column(default="")
    """What the message forwarded or replied to."""
    rationale: Mapped[str | None]
    confidence: Mapped[float | None]
    tools: Mapped[list[str]] = mapped_column(default=list)
    """A line for each use of a tool."""
    keywords: Mapped[list[str]] = mapped_column(default=list)
    summary: Mapped[str | None]
    """One line. None on a person's post until it has been read in the background."""
    memory_ids: Mapped[list[int]] = mapped_column(default=list)
    """The memories that the persona was shown."""
    unread: Mapped[list[str]] = mapped_column(default=list)
    """Why each part of the message that could not be read was not."""

    citations: Mapped[list[Citation]] = relationship()
    """In the order of their markers: [1] is the first."""

    @property
    def human(self) -> bool:
        """Whether a person wrote it."""
        return self.person_id is not None

    @property
    def speaker(self) -> int | str:
        """What tells its author from all others, even one of the same name."""
        return self.person_id or self.author


class PostMessage(Scoped):
    """One of the platform's messages that carry a post."""

    __tablename__ = "post_messages"
    __table_args__ = (UniqueConstraint("project_id", "message"),)

    post_id: Mapped[int] = part_of("posts")
    message: Mapped[str]
    thread: Mapped[str | None]
    """None for a channel's message from which the issue's thread grew."""


class Vote(Scoped):
    """A thumb up (1) or down (-1)."""

    __tablename__ = "votes"
    __table_args__ = (UniqueConstraint("post_id", "person_id", "value"),)

    post_id: Mapped[int] = part_of("posts")
    person_id: Mapped[int] = part_of("people")
    value: Mapped[int]


class Upload(Scoped):
    """A file attached to a post: a paper of the library, or a picture."""

    __tablename__ = "uploads"

    issue_id: Mapped[int] = part_of("issues")
    post_id: Mapped[int] = part_of("posts")
    name: Mapped[str]
    paper_id: Mapped[int | None] = part_of("papers")
    media_type: Mapped[str | None]
    picture: Mapped[bytes | None]
