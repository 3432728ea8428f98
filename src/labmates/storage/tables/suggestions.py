"""What waits for a person's word before it takes effect."""

from sqlalchemy import UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column

from labmates.storage.tables.base import Scoped, part_of


class Suggestions(Scoped):
    """Issues, and perhaps a panel, that were suggested together."""

    __tablename__ = "suggestions"
    __table_args__ = (UniqueConstraint("project_id", "key"),)

    person_id: Mapped[int] = part_of("people")
    key: Mapped[str]
    """Of the turn that asked for them."""
    confirmed_in: Mapped[str | None]
    """The key of the turn that is opening them, or has."""


class SuggestedIssue(Scoped):
    """An issue that is not a thread yet."""

    __tablename__ = "suggested_issues"

    suggestions_id: Mapped[int] = part_of("suggestions")
    number: Mapped[int]
    title: Mapped[str]
    description: Mapped[str]
    dropped: Mapped[bool] = mapped_column(default=False)
    opened: Mapped[bool] = mapped_column(default=False)


class SuggestedPersona(Scoped):
    """A persona that is not on the panel yet. The row goes when it is."""

    __tablename__ = "suggested_personas"

    suggestions_id: Mapped[int] = part_of("suggestions")
    profile: Mapped[dict[str, str]]
    why: Mapped[str]
    dropped: Mapped[bool] = mapped_column(default=False)


class ImportedProfile(Scoped):
    """A file's persona, whose handle is taken, until its sender says what to do with it."""

    __tablename__ = "imported_profiles"

    person_id: Mapped[int] = part_of("people")
    profile: Mapped[dict[str, str]]
