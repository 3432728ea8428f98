"""BibTeX and BibLaTeX."""

import logging
import re
from collections.abc import Iterator, Mapping
from functools import partial
from typing import TYPE_CHECKING

from labmates.personas.literature.bibliographies.entries import (
    Entry,
    UnreadableError,
    says_retracted,
    with_links,
)
from labmates.personas.literature.bibliographies.latex import plain
from labmates.personas.literature.identifiers import labelled
from labmates.personas.literature.works import Kind, Work, year_in

if TYPE_CHECKING:
    from bibtexparser import model

TYPES: dict[Kind, str] = {
    "article": "article",
    "conference": "inproceedings",
    "book": "book",
    "chapter": "incollection",
    "thesis": "phdthesis",
    "report": "techreport",
    "unpublished": "unpublished",
    "other": "misc",
}
_KINDS: dict[str, Kind] = {name: kind for kind, name in TYPES.items()}
_KINDS |= {"conference": "conference", "inbook": "chapter", "inreference": "chapter"}
_KINDS |= {"collection": "book", "thesis": "thesis", "report": "report"}
_INHERITED = ("year", "date", "publisher", "booktitle")

_KEYLESS = re.compile(r"(?im)^([ \t]*@(?!string|comment|preamble)\w+[ \t]*\{)(?=\s*[\w-]+\s*=)")
_COMMENT_LINE = re.compile(r"(?m)^[ \t]*%(?:[ \t%]*(?:@|\w+[ \t]*=|\}[ \t]*$)).*")

# Its warnings quote the file, and what they say is reported to the person instead.
logging.getLogger("bibtexparser").setLevel(logging.ERROR)


def entries(text: str) -> Iterator[Entry]:
    """Every entry, also one whose key is missing (EndNote), repeated, or has a field twice."""
    from bibtexparser import model
    from bibtexparser.splitter import Splitter

    keyed = _KEYLESS.sub(r"\1keyless,", _COMMENT_LINE.sub("", text))
    library = Splitter(keyed).split()
    strings = {string.key.lower(): _value(string.value, {}) for string in library.strings}
    parents = {entry.key.lower(): entry for entry in library.entries}
    for block in library.blocks:
        where = f"line {(block.start_line or 0) + 1}"
        found: model.Block | None = block
        while isinstance(found, model.ParsingFailedBlock):
            found = found.ignore_error_block
        if isinstance(found, model.Entry):
            yield Entry(where, partial(_read, found, strings, parents))
        elif found is None and not re.match(r"(?i)@(comment|string|preamble)", block.raw or ""):
            yield Entry(where, _broken)


def _broken() -> Work:
    raise UnreadableError("lacks a brace, a quotation mark or a comma")


def _read(
    entry: model.Entry, strings: Mapping[str, str], parents: Mapping[str, model.Entry]
) -> Work:
    fields = _fields(entry, strings)
    if parent := parents.get(fields.get("crossref", "").lower()):
        above = _fields(parent, strings)
        above.setdefault("booktitle", above.get("title", ""))
        fields = {name: above[name] for name in _INHERITED if name in above} | fields
    return _work(_KINDS.get(entry.entry_type.lower(), "other"), fields)


def _fields(entry: model.Entry, strings: Mapping[str, str]) -> dict[str, str]:
    return {field.key.lower(): _value(field.value, strings) for field in reversed(entry.fields)}


def _value(raw: str, strings: Mapping[str, str]) -> str:
    """A field without its braces or quotes, with `@string` names and `#` resolved."""
    if raw.startswith("{") and raw.endswith("}"):
        return raw[1:-1]
    pieces = re.findall(r'"((?:\\.|\{[^{}]*\}|[^"\\])*+)"|\{([^{}]*)\}|([^\s#]+)', raw)
    return "".join(a or b or strings.get(name.lower(), name) for a, b, name in pieces)


def _work(kind: Kind, fields: Mapping[str, str]) -> Work:
    def raw(*names: str) -> str:
        return next(filter(None, map(fields.get, names)), "")

    def verbatim(*names: str) -> str:
        return re.sub(r"[\\{}]", "", raw(*names).replace("\\url", ""))

    on_arxiv = verbatim("archiveprefix", "eprinttype").lower() in ("arxiv", "")
    on_pubmed = verbatim("eprinttype").lower() in ("pubmed", "pmid")
    named = labelled(
        doi=verbatim("doi"),
        arxiv=verbatim("arxivid") or (on_arxiv and verbatim("eprint")),
        pmid=verbatim("pmid") or (on_pubmed and verbatim("eprint")),
    )
    return Work(
        title=": ".join(filter(None, map(plain, (raw("title"), raw("subtitle"))))),
        authors=tuple(_names(raw("author", "editor"))),
        year=year_in(raw("year", "date")),
        kind=kind,
        venue=plain(raw("journal", "journaltitle", "booktitle", "howpublished")),
        volume=plain(raw("volume")),
        number=plain(raw("number")),
        pages=re.sub("-+|–", "-", verbatim("pages")),
        publisher=plain(raw("publisher", "school", "institution")),
        url=verbatim("url"),
        abstract=plain(raw("abstract")),
        identifiers=with_links(named, verbatim("url"), verbatim("journal")),
        flagged_retracted=says_retracted(verbatim("note")),
    )


def _names(raw: str) -> Iterator[str]:
    from bibtexparser.middlewares.names import split_multiple_persons_names

    for name in split_multiple_persons_names(" ".join(raw.split())):
        if re.fullmatch(r"\{[^{}]+\}", name):
            yield plain(name) + ","
        elif name != "others":
            yield plain(name)
