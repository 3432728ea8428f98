"""What joins papers: the names that they go by and cite, and the entities that they discuss."""

from sqlalchemy import Index
from sqlalchemy.orm import Mapped

from labmates.storage.tables.base import Scoped, part_of


class PaperName(Scoped):
    """An identifier or a title by which a published paper is known."""

    __tablename__ = "paper_names"
    __table_args__ = (Index(None, "name", "project_id"),)

    paper_id: Mapped[int] = part_of("papers")
    name: Mapped[str]


class CitedName(Scoped):
    """A name in a paper's reference list. It is a link as soon as a paper of that name arrives."""

    __tablename__ = "cited_names"
    __table_args__ = (Index(None, "name", "project_id"),)

    paper_id: Mapped[int] = part_of("papers")
    name: Mapped[str]


class Mention(Scoped):
    """An entity that a paper discusses, and the first passage that names it."""

    __tablename__ = "mentions"
    __table_args__ = (Index(None, "entity", "project_id", "paper_id"),)

    paper_id: Mapped[int] = part_of("papers")
    passage_id: Mapped[int] = part_of("passages")
    entity: Mapped[str]
    """In lower case."""


class Relation(Scoped):
    """What a passage says of two entities, as a model read it."""

    __tablename__ = "relations"

    paper_id: Mapped[int] = part_of("papers")
    passage_id: Mapped[int] = part_of("passages")
    subject: Mapped[str]
    verb: Mapped[str]
    target: Mapped[str]
