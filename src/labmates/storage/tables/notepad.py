"""The project's proposal, as the revisions that made it."""

from enum import StrEnum

from sqlalchemy import UniqueConstraint
from sqlalchemy.orm import Mapped

from labmates.storage.tables.base import Scoped, part_of, points_to


class Section(StrEnum):
    """The parts of the Perspectra study's notepad, in order."""

    MOTIVATION = "Motivation"
    PAST_RESEARCH = "Past research"
    METHODOLOGY = "Methodology"
    FINDINGS = "Hypothetical findings"
    NOTES = "Notes"


class Revision(Scoped):
    """One person's change to one or more sections."""

    __tablename__ = "revisions"
    __table_args__ = (UniqueConstraint("project_id", "key"),)

    person_id: Mapped[int] = part_of("people")
    key: Mapped[str]
    """Of the turn that made it."""


class SectionText(Scoped):
    """What a revision made a section say. Those that it left alone have no row."""

    __tablename__ = "section_texts"

    revision_id: Mapped[int] = part_of("revisions")
    section: Mapped[Section]
    text: Mapped[str]


class SavedNote(Scoped):
    """A line of the notes. It is no part of a revision, so that it can go when its post does."""

    __tablename__ = "saved_notes"
    __table_args__ = (UniqueConstraint("project_id", "key"),)

    key: Mapped[str]
    person_id: Mapped[int] = part_of("people")
    text: Mapped[str]
    """The person's own words, if any."""
    post_id: Mapped[int | None] = part_of("posts")
    issue_id: Mapped[int | None] = points_to("issues")
