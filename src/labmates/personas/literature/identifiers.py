"""The names that a paper has in the world, and how people write them."""

import re
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple, cast
from urllib.parse import unquote

Scheme = Literal["doi", "arxiv", "pmid", "openalex", "s2"]

_ADDRESSES: dict[Scheme, str] = {
    "doi": "https://doi.org/",
    "arxiv": "https://arxiv.org/abs/",
    "pmid": "https://pubmed.ncbi.nlm.nih.gov/",
    "openalex": "https://openalex.org/",
    "s2": "https://www.semanticscholar.org/paper/",
}
_PREPRINT_PREFIXES = ("10.1101/", "10.64898/", "10.2139/", "10.21203/", "10.31234/", "10.31219/")

_ARXIV = r"\d\d[01]\d\.\d{4,5}|[a-z]{2,8}(?:-[a-z]{2,3})?(?:\.[a-z]{2})?/\d{7}"
_BIORXIV = r"20\d\d\.\d\d\.\d\d\.\d{6,8}"
_WRITTEN = re.compile(
    rf"""
      (?:arxiv\.org/(?:abs|pdf|html)/|10\.48550/arxiv\.|\barxiv[:\ ]\ ?)(?P<arxiv>{_ARXIV})(?!\d)
    | (?:ncbi\.nlm\.nih\.gov/(?:pubmed/)?|\bpmid[:\ ]?\ ?|\bpubmed:\ ?)(?P<pmid>\d{{1,9}})\b
    | \b(?:bio|med)rxiv[:\ ]\ ?(?P<biorxiv>{_BIORXIV}|\d{{6}}\b)
    | \b(?P<doi>10\.\d{{4,9}}/(?:<[^\s<>]{{1,40}}>|[^\s"<>|`?#&,\]\[{{}}“”])+)
    """,
    re.IGNORECASE | re.VERBOSE,
)
_BARE = re.compile(
    rf"(?P<arxiv>{_ARXIV})(?:v\d+)?|(?P<biorxiv>{_BIORXIV})(?:v\d+)?|(?P<pmid>\d{{5,9}})",
    re.IGNORECASE,
)
_PAGE_SUFFIX = re.compile(r"(?:/(?:full|abstract|e?pdf|meta|html)|\.pdf|/)$")
_BIORXIV_VERSION = re.compile(r"^(10\.(?:1101|64898)/[\d.]+\d)v\d+.*")


class Identifier(NamedTuple):
    """One name of a paper, in the one spelling by which it is compared."""

    scheme: Scheme
    value: str

    def __str__(self) -> str:
        return f"{self.scheme}:{self.value}"

    @classmethod
    def parse(cls, stored: str) -> Identifier:
        """The identifier that `str` wrote."""
        scheme, _, value = stored.partition(":")
        return cls(cast("Scheme", scheme), value)

    @property
    def address(self) -> str:
        """The paper's page, with nothing in it that would end a Markdown link."""
        return _ADDRESSES[self.scheme] + re.sub(
            r"[()<>\\]", lambda mark: f"%{ord(mark[0]):X}", self.value
        )

    @property
    def of_preprint(self) -> bool:
        """Whether a preprint server gave it out."""
        return self.scheme == "arxiv" or self.value.startswith(_PREPRINT_PREFIXES)


def identifiers_in(text: str) -> list[Identifier]:
    """The DOIs and the arXiv, PubMed and bioRxiv ids and links in running text, in order."""
    plain = unquote(re.sub(r"\\(?=[_()*<>])", "", text))
    return list(dict.fromkeys(map(_identifier, _WRITTEN.finditer(plain))))


def listed_identifiers(text: str) -> tuple[list[Identifier], list[str]]:
    """The identifiers in a list of them, where a bare number is one too, and the other words."""
    joined = re.sub(r"(?i)\b(doi|arxiv|pmid|pubmed|biorxiv|medrxiv):?\s+", r"\1:", text)
    found: list[Identifier] = []
    others: list[str] = []
    for word in re.findall(r"[^\s,]+", re.sub(r";(?=\s|$|10\.\d{4}|\d{4})", " ", joined)):
        named = identifiers_in(word) or list(_bare(word))
        found += named
        if not named:
            others.append(word)
    return list(dict.fromkeys(found)), others


def labelled(**values: object) -> tuple[Identifier, ...]:
    """The identifiers among a record's fields, each passed under the name of its scheme."""
    return tuple(
        identifier
        for scheme, value in values.items()
        if value
        for identifier in identifiers_in(f"{scheme}:{str(value).strip()}")[:1]
    )


def first_of(scheme: Scheme, identifiers: Iterable[Identifier]) -> str | None:
    """The value of the first identifier of a scheme."""
    return next((each.value for each in identifiers if each.scheme == scheme), None)


def _bare(word: str) -> Iterator[Identifier]:
    if match := _BARE.fullmatch(word.rstrip(".")):
        yield _identifier(match)


def _identifier(match: re.Match[str]) -> Identifier:
    value = match[match.lastgroup or 0].lower()
    match match.lastgroup:
        case "arxiv":
            return Identifier("arxiv", re.sub(r"\.[a-z]{2}/", "/", value))
        case "pmid":
            return Identifier("pmid", str(int(value)))
        case "biorxiv":
            # bioRxiv and medRxiv moved to openRxiv's own prefix in December 2025.
            prefix = "10.64898" if "." in value and value >= "2025.12" else "10.1101"
            return Identifier("doi", f"{prefix}/{value}")
    return Identifier("doi", _BIORXIV_VERSION.sub(r"\1", _PAGE_SUFFIX.sub("", _unwrapped(value))))


def _unwrapped(doi: str) -> str:
    """A DOI without the sentence's punctuation, but with brackets of its own."""
    depth = 0
    for position, character in enumerate(doi):
        depth += (character == "(") - (character == ")")
        if depth < 0:
            doi = doi[:position]
            break
    # A DOI becomes part of an address, where "/.." would lead somewhere else.
    return doi.partition("/..")[0].rstrip(".;:!'*_’(")
