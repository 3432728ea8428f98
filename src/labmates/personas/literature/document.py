"""A file once it has been read: what it is, and its text in citable pieces."""

from dataclasses import dataclass
from typing import Literal

Role = Literal["opening", "body", "conclusion", "references"]


@dataclass(frozen=True)
class Piece:
    """Up to 1,000 characters that cross no page, slide, sheet or heading."""

    text: str
    page: int | None
    """Counted from 1, and set for PDFs only."""
    heading: str | None
    """What a citation shows where there is no page: "Methods", "slide 4", "sheet Results"."""
    role: Role


@dataclass(frozen=True)
class Document:
    """Authors, year and identifiers are given only where the file itself makes them certain."""

    title: str
    authors: tuple[str, ...]
    year: int | None
    doi: str | None
    arxiv_id: str | None
    published: bool
    """Whether it bears a publisher's or archive's mark. If not, it is the group's own draft."""
    pieces: tuple[Piece, ...]
    """The whole text, in reading order and without overlap."""
    unread: tuple[str, ...]
    """The parts that were not read, such as "pages 3-4 have no text layer"."""
