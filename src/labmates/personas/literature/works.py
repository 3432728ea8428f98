"""A published work as an index or a bibliography describes it, and when two are the same."""

import html
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from typing import Annotated, Literal

from pydantic import BaseModel, BeforeValidator

from labmates.personas.literature.identifiers import Identifier, first_of

Kind = Literal[
    "article", "conference", "book", "chapter", "thesis", "report", "unpublished", "other"
]

DISTINCTIVE_TITLE_WORDS = 4
"""Shorter titles, such as "Editorial" or "Deep learning", are shared by many works."""
YEARS_IN_PREPRINT = 3

_TAG = re.compile(r"</?(?:jats:\w+|mml:\w+|i|b|em|strong|su[bp]|inf|scp|span)(?:\s[^<>]*)?>")
_BREAK = re.compile(r"</?(?:jats:(?:p|title)|p|br|h\d)\s*/?>|[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
_RETRACTED = re.compile(r"^\W*(?:(?i:retracted(?: article)?\s*[:\]])|RETRACTED\b)\W*")


def _line(value: object) -> str:
    """Publishers leave their HTML and JATS markup in titles and abstracts."""
    text = unicodedata.normalize("NFC", html.unescape(str(value or ""))).replace("\xad", "")
    return " ".join(_TAG.sub("", _BREAK.sub(" ", text)).split())


def year_in(value: object) -> int | None:
    """The year of a date, however it is spelled."""
    found = re.search(r"(?<!\d)(1[4-9]|20)\d\d(?=\D|$|[01]\d[0-3]\d$)", str(value))
    return int(found[0]) if found else None


Line = Annotated[str, BeforeValidator(_line)]


class Work(BaseModel, frozen=True):
    """Any field may be missing: sources are like that."""

    title: Line = ""
    authors: tuple[Line, ...] = ()
    """Each "Family, Given" where the source tells which is which. A body ends in a comma."""
    year: int | None = None
    kind: Kind = "other"
    venue: Line = ""
    volume: Line = ""
    number: Line = ""
    pages: Line = ""
    publisher: Line = ""
    url: Line = ""
    abstract: Line = ""
    identifiers: tuple[Identifier, ...] = ()
    references: tuple[Identifier, ...] = ()
    pdf_url: Line = ""
    """Where an index says that the full text is open. Never taken from a file or a message."""
    flagged_retracted: bool = False
    found_in: tuple[str, ...] = ()
    """The indexes that described it."""

    @property
    def retracted(self) -> bool:
        """Whether a source says so, or the publisher has put it in the title."""
        return self.flagged_retracted or bool(_RETRACTED.match(self.title))

    @property
    def doi(self) -> str | None:
        """That of the published version, if there is one."""
        return first_of("doi", sorted(self.identifiers, key=lambda each: each.of_preprint))

    @property
    def title_key(self) -> str:
        """The title without case, accents, punctuation or a notice of retraction."""
        return folded(_RETRACTED.sub("", self.title))

    def completed_by(self, other: Work) -> Work:
        """This description, with whatever only the other knows."""
        gaps = {name: value for name, value in other if not getattr(self, name)}
        joined = {
            name: tuple(dict.fromkeys(getattr(self, name) + getattr(other, name)))
            for name in ("identifiers", "references", "found_in")
        }
        kind = other.kind if self.kind == "other" else self.kind
        retracted = self.retracted or other.retracted
        return self.model_copy(
            update=gaps | joined | {"kind": kind, "flagged_retracted": retracted}
        )


def folded(text: str) -> str:
    """Words in lower case, without accents or punctuation."""
    letters = (c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return " ".join(re.findall(r"[^\W_]+", "".join(letters).casefold()))


def family_name(author: str) -> str:
    """The name by which an author is cited."""
    if "," in author:
        return author.partition(",")[0]
    words = [word for word in author.split() if not re.fullmatch(r"(Jr|Sr|II|III)\.?", word)]
    particle = next((at for at, word in enumerate(words) if at and word.islower()), -1)
    return " ".join(words[particle:])


def same_work(one: Work, other: Work) -> bool:
    """Whether they share an identifier, or a title with nothing that tells them apart."""
    if set(one.identifiers) & set(other.identifiers):
        return True
    if not one.title_key or one.title_key != other.title_key or _told_apart(one, other):
        return False
    if len(one.title_key.split()) >= DISTINCTIVE_TITLE_WORDS:
        return True
    return one.year == other.year and folded(one.venue) == folded(other.venue)


def _told_apart(one: Work, other: Work) -> bool:
    if one.authors and other.authors and not _first_author(one) & _first_author(other):
        return True
    gap = abs(one.year - other.year) if one.year and other.year else 0
    if _is_preprint(one) != _is_preprint(other):
        return gap > YEARS_IN_PREPRINT
    if one.doi and other.doi:
        return True
    if {one.kind, other.kind} & {"book", "chapter"}:
        return gap > 0 or bool(one.volume and other.volume and one.volume != other.volume)
    # Indexes date an article by its first day online, and journals by its issue.
    return gap > 1


def _first_author(work: Work) -> set[str]:
    return set(folded(family_name(work.authors[0])).split()) or {""}


def _is_preprint(work: Work) -> bool:
    public = [each for each in work.identifiers if each.scheme in ("doi", "arxiv")]
    return bool(public) and all(each.of_preprint for each in public)


def distinct(works: Iterable[Work]) -> list[Work]:
    """Works in the order in which they came, each once, with all that its descriptions tell."""
    kept: list[Work] = []
    places: defaultdict[Identifier | str, list[int]] = defaultdict(list)
    for work in works:
        keys: list[Identifier | str] = [*work.identifiers, work.title_key]
        near = (place for key in keys for place in places[key])
        place = next((place for place in near if same_work(kept[place], work)), len(kept))
        if place < len(kept):
            kept[place] = kept[place].completed_by(work)
        else:
            kept.append(work)
        for key in keys:
            places[key].append(place)
    return kept
