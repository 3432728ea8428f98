"""CSL-JSON, as Zotero and Pandoc write it."""

import json
from functools import partial
from typing import Any

from labmates.personas.literature.bibliographies.entries import (
    Entry,
    UnreadableError,
    says_retracted,
    with_links,
)
from labmates.personas.literature.identifiers import labelled
from labmates.personas.literature.works import Kind, Work, year_in

KINDS: dict[str, Kind] = {
    "article-journal": "article",
    "paper-conference": "conference",
    "book": "book",
    "chapter": "chapter",
    "thesis": "thesis",
    "report": "report",
    "manuscript": "unpublished",
}


def entries(text: str) -> list[Entry]:
    """The items of a list, of an object that holds one under `items`, or a single item."""
    try:
        parsed = json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        raise UnreadableError(f"its JSON has a fault on line {error.lineno}") from error
    except (RecursionError, ValueError) as error:
        raise UnreadableError("its JSON is not a list of papers") from error
    items = parsed.get("items", parsed) if isinstance(parsed, dict) else parsed
    listed = enumerate(items if isinstance(items, list) else [items], start=1)
    return [Entry(f"entry {number}", partial(_read, item)) for number, item in listed]


def _read(item: dict[str, Any]) -> Work:
    try:
        return _work({name.lower(): value for name, value in item.items() if value})
    except (LookupError, TypeError, AttributeError) as error:
        raise UnreadableError("is not a CSL item") from error


def _work(item: dict[str, Any]) -> Work:
    def text(name: str) -> str:
        value = item.get(name, "")
        return str(value[0] if isinstance(value, list) else value)  # Crossref sends lists.

    issued = item.get("issued")
    named = labelled(doi=text("doi"), pmid=text("pmid"))
    return Work(
        title=text("title"),
        authors=tuple(filter(None, map(_name, item.get("author") or item.get("editor", ())))),
        year=year_in(issued.get("date-parts") or issued if isinstance(issued, dict) else issued),
        kind=KINDS.get(text("type"), "other"),
        venue=text("container-title"),
        volume=text("volume"),
        number=text("issue"),
        pages=text("page"),
        publisher=text("publisher"),
        url=text("url"),
        abstract=text("abstract"),
        identifiers=with_links(named, text("url"), text("number"), text("note")),
        flagged_retracted=says_retracted(text("note"), text("status")),
    )


def _name(person: dict[str, str]) -> str:
    if body := person.get("literal") or person.get("name"):
        return f"{body},"
    family = " ".join(filter(None, (person.get("non-dropping-particle"), person.get("family"))))
    return ", ".join(filter(None, (family, person.get("given"))))
