"""What models made from posts. Each knows its sources, and goes when one of them does."""

from sqlalchemy import UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column

from labmates.storage.tables.base import Scoped, part_of


class Summary(Scoped):
    """Where an issue's discussion had got to."""

    __tablename__ = "summaries"
    __table_args__ = (UniqueConstraint("issue_id"),)

    issue_id: Mapped[int] = part_of("issues")
    text: Mapped[str]
    last_post_id: Mapped[int]


class SummarySource(Scoped):
    """A post that a summary was made from."""

    __tablename__ = "summary_sources"

    summary_id: Mapped[int] = part_of("summaries")
    post_id: Mapped[int] = part_of("posts")


class Memory(Scoped):
    """A snippet that a persona keeps across a project's issues."""

    __tablename__ = "memories"

    persona: Mapped[str]
    kind: Mapped[str]
    text: Mapped[str]
    refines: Mapped[list[int]] = mapped_column(default=list)
    """The earlier memories that it grew from."""
    vector: Mapped[bytes]


class MemorySource(Scoped):
    """A post that was in view when a memory was made, and so may have shaped it."""

    __tablename__ = "memory_sources"

    memory_id: Mapped[int] = part_of("memories")
    post_id: Mapped[int] = part_of("posts")
    named: Mapped[bool] = mapped_column(default=True)
    """Whether the persona gave it as where the memory came from."""


class Distilled(Scoped):
    """How far a persona has got in turning its posts into memories."""

    __tablename__ = "distilled"
    __table_args__ = (UniqueConstraint("project_id", "persona"),)

    persona: Mapped[str]
    last_post_id: Mapped[int]
