"""Reading a bibliography, whatever it is called, so that every entry is accounted for."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import PurePath

from labmates.errors import UsageError
from labmates.limits import MEGABYTE, Limits
from labmates.personas.literature.bibliographies import bibtex, csl, tagged
from labmates.personas.literature.bibliographies.entries import Entry, UnreadableError
from labmates.personas.literature.readers.text import decoded
from labmates.personas.literature.works import Work

SUFFIXES = {".bib", ".bibtex", ".biblatex", ".ris", ".nbib", ".medline", ".ciw", ".enw", ".json"}
SHARED_SUFFIXES = {".txt", ""}
"""PubMed and Web of Science export `.txt`, so only the content tells."""
SNIFFED_BYTES = 4_000

_READERS: dict[str, Callable[[str], Iterable[Entry]]] = {
    r"^[ \t]*@[a-z_]+[ \t]*[{(]": bibtex.entries,
    r"^[ \t]*TY\s+[-–]\s": tagged.ris_entries,
    r"^[ \t]*PMID-[ \t]*\d": tagged.pubmed_entries,
    r"^PT[ \t][A-Z][ \t]*$": tagged.web_of_science_entries,
    r"\A\s*[\[{][\s\S]*?\"(?:issued|container-title|author|DOI)\"\s*:": csl.entries,
}


@dataclass
class Bibliography:
    """Each of a file's entries is in one list or the other."""

    works: list[Work] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)
    """Such as "line 12 has no title"."""


def is_bibliography(name: str, content: bytes) -> bool:
    """Whether a file lists papers rather than being one."""
    suffix = PurePath(name).suffix.lower()
    opening = content[:SNIFFED_BYTES].decode("utf-8-sig", "replace").replace("\r", "\n")
    return suffix in SUFFIXES or (suffix in SHARED_SUFFIXES and _reader(opening) is not None)


def read_bibliography(name: str, content: bytes, limits: Limits) -> Bibliography:
    """The works in a file. A file that gives none is an error."""
    if len(content) > limits.file_mb * MEGABYTE:
        raise UsageError(f"{name} is larger than {limits.file_mb} MB. Export it in parts.")
    entries = _entries(name, decoded(name, content).replace("\xa0", " "))
    if len(entries) > limits.bibliography_entries:
        raise UsageError(
            f"{name} has {len(entries):,} entries, and the limit is "
            f"{limits.bibliography_entries:,}. Export it in parts."
        )
    bibliography = Bibliography()
    for entry in entries:
        try:
            bibliography.works.append(_work(entry))
        except UnreadableError as error:
            bibliography.unread.append(f"{entry.where} {error}")
    if not bibliography.works:
        raise _nothing_in(name, bibliography.unread[0] if entries else "it has no entries")
    return bibliography


def _reader(text: str) -> Callable[[str], Iterable[Entry]] | None:
    """That of the format whose mark comes first, as an abstract may quote another's."""
    marks = ((re.search(mark, text, re.IGNORECASE | re.MULTILINE), mark) for mark in _READERS)
    first = min(((found.start(), mark) for found, mark in marks if found), default=None)
    return _READERS[first[1]] if first else None


def _entries(name: str, text: str) -> list[Entry]:
    reader = _reader(text) or (name.lower().endswith(".json") and csl.entries)
    try:
        return list(reader(text)) if reader else []
    except UnreadableError as error:
        raise _nothing_in(name, str(error)) from error


def _work(entry: Entry) -> Work:
    work = entry.read()
    if not work.title:
        raise UnreadableError("has no title")
    return work


def _nothing_in(name: str, cause: str) -> UsageError:
    return UsageError(
        f"Nothing was added from {name}: {cause}. "
        "Export it again as BibTeX, RIS, CSL-JSON, or PubMed's or Web of Science's own format."
    )
