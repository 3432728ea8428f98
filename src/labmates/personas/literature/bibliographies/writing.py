"""Works as a file that any reference manager imports."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from urllib.parse import quote

from labmates.personas.literature.bibliographies.bibtex import TYPES
from labmates.personas.literature.bibliographies.latex import escaped
from labmates.personas.literature.bibliographies.tagged import RIS_TYPES
from labmates.personas.literature.identifiers import first_of
from labmates.personas.literature.works import Work, family_name, folded

_VENUE_FIELDS = {"article": "journal", "conference": "booktitle", "chapter": "booktitle"}
_PUBLISHER_FIELDS = {"thesis": "school", "report": "institution"}


def as_bibtex(works: Sequence[Work]) -> str:
    """BibTeX in UTF-8, with keys such as `tenopir2015`."""
    return "\n".join(map(_bibtex_entry, _keys(works), works, strict=True))


def as_ris(works: Sequence[Work]) -> str:
    """RIS, with the line ends that its specification asks for."""
    lines = (
        f"{tag}  - {value}\r\n"
        for work in works
        for tag, value in _ris_fields(work)
        if value or tag == "ER"
    )
    return "".join(lines)


def _keys(works: Sequence[Work]) -> Iterator[str]:
    taken = Counter[str]()
    for work in works:
        name = family_name(work.authors[0]) if work.authors else work.title.partition(" ")[0]
        key = (re.sub("[^a-z]", "", folded(name)) or "paper") + str(work.year or "")
        taken[key] += 1
        yield key if taken[key] == 1 else f"{key}-{taken[key]}"


def _bibtex_entry(key: str, work: Work) -> str:
    arxiv = first_of("arxiv", work.identifiers)
    fields = {
        # The inner braces keep a style from putting "DNA" or "Kenya" in lower case.
        "title": f"{{{escaped(work.title)}}}",
        "author": " and ".join(map(_bibtex_name, work.authors)),
        "year": work.year,
        _VENUE_FIELDS.get(work.kind, "howpublished"): escaped(work.venue),
        "volume": escaped(work.volume),
        "number": escaped(work.number),
        "pages": escaped(work.pages).replace("-", "--"),
        _PUBLISHER_FIELDS.get(work.kind, "publisher"): escaped(work.publisher),
        "doi": _verbatim(work.doi or ""),
        "pmid": first_of("pmid", work.identifiers),
        "eprint": arxiv,
        "archiveprefix": arxiv and "arXiv",
        "url": _verbatim(work.url),
        "note": work.retracted and "Retracted",
        "abstract": escaped(work.abstract),
    }
    body = "".join(f"  {name} = {{{value}}},\n" for name, value in fields.items() if value)
    return f"@{TYPES[work.kind]}{{{key},\n{body}}}\n"


def _bibtex_name(author: str) -> str:
    if author.endswith(",") or " and " in author.lower():
        return f"{{{escaped(author.removesuffix(','))}}}"
    return escaped(author)


def _verbatim(address: str) -> str:
    return re.sub(r"[\\{}^ ]", lambda match: quote(match[0]), address)


def _ris_fields(work: Work) -> list[tuple[str, object]]:
    first_page, _, last_page = work.pages.partition("-")
    links = [each.address for each in work.identifiers if each.scheme in ("arxiv", "pmid")]
    return [
        ("TY", RIS_TYPES[work.kind]),
        ("TI", work.title),
        *(("AU", _family_first(author)) for author in work.authors),
        ("PY", work.year),
        ("T2", work.venue),
        ("VL", work.volume),
        ("IS", work.number),
        ("SP", first_page),
        ("EP", last_page),
        ("PB", work.publisher),
        ("DO", work.doi),
        *(("UR", link) for link in dict.fromkeys([work.url, *links])),
        ("N1", work.retracted and "Retracted"),
        ("AB", work.abstract),
        ("ER", ""),
    ]


def _family_first(author: str) -> str:
    """Zotero takes a RIS name without a comma for an institution's."""
    given, family, _ = author.rpartition(family_name(author) or author)
    return author if "," in author or not given else f"{family}, {given.strip()}"
