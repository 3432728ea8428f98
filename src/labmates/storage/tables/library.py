"""Papers, their passages, and the shelves that they stand on."""

from datetime import datetime
from enum import StrEnum
from typing import Any

from sqlalchemy import Index, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column

from labmates.storage.tables.base import Scoped, part_of, points_to


class Extent(StrEnum):
    """How much of a paper the library has."""

    FULL_TEXT = "FULL_TEXT"
    ABSTRACT = "ABSTRACT"
    TITLE = "TITLE"


class Paper(Scoped):
    """A published work, or one of the group's own files."""

    __tablename__ = "papers"
    __table_args__ = (UniqueConstraint("project_id", "digest"), Index(None, "project_id", "common"))

    title: Mapped[str]
    authors: Mapped[list[str]] = mapped_column(default=list)
    year: Mapped[int | None]
    doi: Mapped[str | None]
    arxiv_id: Mapped[str | None]
    draft: Mapped[bool] = mapped_column(default=False)
    """Whether it is the group's own work, and so not literature."""
    retracted: Mapped[bool] = mapped_column(default=False)
    extent: Mapped[Extent] = mapped_column(default=Extent.FULL_TEXT)
    file_name: Mapped[str | None]
    digest: Mapped[str | None]
    """A hash of its text, which is the same however the file was saved."""
    unread: Mapped[list[str]] = mapped_column(default=list)
    common: Mapped[bool] = mapped_column(default=True)
    """Whether it is on the common shelf."""
    replaces_id: Mapped[int | None] = points_to("papers")
    """The draft that it seems a new version of, until someone says whether it is."""
    person_id: Mapped[int | None] = points_to("people")
    """Who added it."""
    attached_only: Mapped[bool] = mapped_column(default=False)
    """Whether it only came with messages, and so goes with the last of them."""
    looked_up_at: Mapped[datetime | None]
    """When the paper indexes were last asked about it."""
    fetched_at: Mapped[datetime | None]
    """When its open full text was fetched, or found not to be had."""
    in_graph: Mapped[bool] = mapped_column(default=False)
    """Whether the graph has its present text's terms and references."""
    relations_read: Mapped[bool] = mapped_column(default=False)


class Description(Scoped):
    """All that is known of a published paper, apart so that a search need not load it."""

    __tablename__ = "descriptions"
    __table_args__ = (UniqueConstraint("paper_id"),)

    paper_id: Mapped[int] = part_of("papers")
    work: Mapped[dict[str, Any]]


class Shelving(Scoped):
    """A paper on a persona's own shelf."""

    __tablename__ = "shelvings"

    paper_id: Mapped[int] = part_of("papers")
    persona: Mapped[str]


class Stocking(Scoped):
    """The searches with which a persona fills its shelf."""

    __tablename__ = "stockings"

    persona: Mapped[str]
    queries: Mapped[list[str]]
    knew_proposal: Mapped[bool]
    done: Mapped[bool] = mapped_column(default=False)


class Passage(Scoped):
    """A piece of one page of a paper. Ids rise in reading order."""

    __tablename__ = "passages"

    paper_id: Mapped[int] = part_of("papers")
    text: Mapped[str]
    page: Mapped[int | None]
    heading: Mapped[str | None]
    role: Mapped[str]
    """The part of the paper: opening, body, conclusion or references."""
    vector: Mapped[bytes | None]
    """None in a reference list, which is neither searched nor shown to a model."""
