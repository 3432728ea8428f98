"""Writing sessions and their drafts."""

from sqlalchemy.orm import Mapped

from labmates.storage.tables.base import Scoped, part_of


class WritingSession(Scoped):
    """An issue in which one person writes one piece."""

    __tablename__ = "writing_sessions"

    issue_id: Mapped[int] = part_of("issues")
    person_id: Mapped[int] = part_of("people")
    genre: Mapped[str]
    prompt: Mapped[str]
    partners: Mapped[list[str]]
    """Their handles, in the order in which they speak."""
    models: Mapped[list[str]]
    """Each partner's model."""


class Draft(Scoped):
    """A version of the piece. The latest is the current one."""

    __tablename__ = "drafts"

    session_id: Mapped[int] = part_of("writing_sessions")
    post_id: Mapped[int] = part_of("posts")
    file_text: Mapped[str | None]
    """None if the draft is the post's own text, which its writer may edit."""
    key_points: Mapped[list[str] | None]
    key_points_of: Mapped[str | None]
    """A digest of the text from which the key points were drawn."""
