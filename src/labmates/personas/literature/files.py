"""A file as one of the library's papers, and when it is a new version of another."""

import re
from hashlib import sha256
from pathlib import PurePath

from labmates.personas.literature.document import Document
from labmates.storage.tables.library import Paper

_VERSION_MARK = re.compile(
    r"(?:[\s_.-]+(?:v(?:ersion)?[\s_-]?\d+|rev(?:ised)?\d*|final|new|latest|copy|draft"
    r"|\(\d+\)|\d{4}-\d\d-\d\d))+$"
)


def paper_of_file(document: Document, name: str) -> Paper:
    """A row, not yet stored, whose digest is the same however the words were laid out."""
    words = " ".join(word for piece in document.pieces for word in piece.text.split())
    return Paper(
        title=document.title,
        authors=list(document.authors),
        year=document.year,
        doi=document.doi,
        arxiv_id=document.arxiv_id,
        draft=not document.published,
        file_name=name,
        digest=sha256(words.encode()).hexdigest(),
        unread=list(document.unread),
    )


def are_versions(one: Paper, other: Paper) -> bool:
    """Whether two files share a title or a DOI, or are drafts named alike."""

    def stem(paper: Paper) -> str:
        return _VERSION_MARK.sub("", PurePath(paper.file_name or "").stem.casefold())

    return (
        one.title.casefold() == other.title.casefold()
        or (one.doi is not None and one.doi == other.doi)
        or (one.draft and other.draft and stem(one) == stem(other))
    )
