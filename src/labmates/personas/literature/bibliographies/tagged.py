"""RIS, Web of Science and PubMed: a tag on each line.

Records are cut apart here and parsed one by one, since the parsers drop or join, in silence, a
record whose last line is missing.
"""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from labmates.personas.literature.bibliographies.entries import (
    Entry,
    UnreadableError,
    says_retracted,
    with_links,
)
from labmates.personas.literature.identifiers import identifiers_in, labelled
from labmates.personas.literature.works import Kind, Work, year_in

RIS_TYPES: dict[Kind, str] = {
    "article": "JOUR",
    "conference": "CPAPER",
    "book": "BOOK",
    "chapter": "CHAP",
    "thesis": "THES",
    "report": "RPRT",
    "unpublished": "UNPB",
    "other": "GEN",
}
_RIS_KINDS: dict[str, Kind] = {tag: kind for kind, tag in RIS_TYPES.items()}
_RIS_KINDS |= {"CONF": "conference", "EJOUR": "article", "EBOOK": "book", "EDBOOK": "book"}
_WEB_OF_SCIENCE_KINDS: dict[str, Kind] = {"J": "article", "C": "conference", "B": "book"}
_RIS_TAG = re.compile(r"^[ \t]*([A-Z][A-Z0-9])[ \t]+[-–](?:[ \t]+|$)", re.IGNORECASE)


def ris_entries(text: str) -> Iterator[Entry]:
    """The records of a RIS file."""
    return _records(text, r"[ \t]*TY[ \t]+[-–]", _ris)


def web_of_science_entries(text: str) -> Iterator[Entry]:
    """The records of Web of Science's plain-text export."""
    return _records(text, r"PT[ \t]", _web_of_science)


def pubmed_entries(text: str) -> Iterator[Entry]:
    """The records of PubMed's own format."""
    return _records(text, r"[ \t]*PMID-", _pubmed)


def _records(text: str, opening: str, read: Callable[[list[str]], Work]) -> Iterator[Entry]:
    before, *records = re.split(f"^(?={opening})", text, flags=re.MULTILINE | re.IGNORECASE)
    line = before.count("\n") + 1
    for record in records:
        yield Entry(f"line {line}", partial(_read, read, record))
        line += record.count("\n")


def _read(read: Callable[[list[str]], Work], record: str) -> Work:
    try:
        return read([line.rstrip() for line in record.split("\n") if line.strip()])
    except (LookupError, TypeError, AttributeError) as error:
        raise UnreadableError("has a line that belongs to no tag") from error


def _first(record: dict[str, Any], *names: str) -> Any:  # noqa: ANN401
    return next(filter(None, map(record.get, names)), "")


def _pages(*ends: str) -> str:
    return "-".join(filter(None, ends))


def _ris(lines: list[str]) -> Work:
    import rispy

    tidy = (_RIS_TAG.sub(lambda tag: f"{tag[1].upper()}  - ", line) for line in lines)
    record = rispy.loads("\n".join([*tidy, "ER  - "]))[0]
    first = partial(_first, record)
    links = record.get("urls", [])
    from_pubmed = re.search("(?i)pubmed|nlm", first("database_provider", "name_of_database"))
    named = labelled(doi=first("doi"), pmid=from_pubmed and first("accession_number"))
    return Work(
        title=first("title", "primary_title", "short_title"),
        authors=tuple(filter(None, first("authors", "first_authors", "secondary_authors"))),
        year=year_in(first("year", "publication_year", "date")),
        kind=_RIS_KINDS.get(record["type_of_reference"].upper(), "other"),
        venue=first("secondary_title", "alternate_title3", "journal_name", "alternate_title2"),
        volume=first("volume"),
        number=first("number"),
        pages=_pages(first("start_page"), first("end_page")),
        publisher=first("publisher"),
        url=next((link for link in links if link.startswith("http")), ""),
        abstract=first("abstract", "notes_abstract"),
        identifiers=with_links(named, *links),
        flagged_retracted=says_retracted(first("type_of_work"), *first("notes")),
    )


def _web_of_science(lines: list[str]) -> Work:
    import rispy

    tidy = (re.sub(r"^\s+", "   ", line) for line in lines)
    record = rispy.loads("\n".join([*tidy, "ER"]), implementation=rispy.WokParser)[0]
    first = partial(_first, record)
    return Work(
        title=first("document_title"),
        authors=tuple(first("author_full_name", "authors")),
        year=year_in(first("publication_year", "early_access_date")),
        kind=_WEB_OF_SCIENCE_KINDS.get(first("publication_type"), "other"),
        venue=first("publication_name"),
        volume=first("volume"),
        number=first("issue"),
        pages=_pages(first("beginning_page"), first("ending_page")),
        publisher=first("publisher"),
        abstract=first("abstract"),
        identifiers=labelled(doi=first("doi"), pmid=first("pubmed_id")),
        references=tuple(identifiers_in(" ".join(first("cited_references")))),
        flagged_retracted=says_retracted(first("document_type")),
    )


def _pubmed(lines: list[str]) -> Work:
    from Bio import Medline

    tidy = (re.sub(r"^\s+", " " * 6, line) for line in [lines[0].strip(), *lines[1:]])
    record = next(Medline.parse(tidy))  # type: ignore[no-untyped-call]
    first = partial(_first, record)
    doi = re.search(r"(\S+) \[doi]", " ".join([first("LID"), *first("AID")]))
    return Work(
        title=(first("TI") or " ".join(first("BTI"))).removesuffix("."),
        authors=tuple(first("FAU") or (f"{body}," for body in first("CN"))),
        year=year_in(first("DP")),
        kind="article" if first("JT") else "other",
        venue=first("JT"),
        volume=first("VI"),
        number=first("IP"),
        pages=first("PG"),
        abstract=first("AB"),
        identifiers=labelled(doi=doi and doi[1], pmid=first("PMID")),
        flagged_retracted=says_retracted(*first("PT")),
    )
