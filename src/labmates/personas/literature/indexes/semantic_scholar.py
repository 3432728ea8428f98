"""Semantic Scholar: good at ranking, and often too busy for callers without a key."""

import json
from collections.abc import Sequence
from typing import Any

from labmates.personas.literature.identifiers import Identifier, labelled
from labmates.personas.literature.indexes.service import PaperIndex, UnavailableError
from labmates.personas.literature.works import Work

FIELDS = "title,abstract,year,authors,venue,externalIds,openAccessPdf"
PREFIXES = {"s2": "", "doi": "DOI:", "arxiv": "ARXIV:", "pmid": "PMID:"}


class SemanticScholar(PaperIndex):
    """A key allows one request a second."""

    name = "Semantic Scholar"
    public_address = "https://api.semanticscholar.org/graph/v1"
    seconds_between_requests = 1.0
    key_setting = "SEMANTIC_SCHOLAR_API_KEY"

    async def search(self, keywords: Sequence[str], limit: int) -> list[Work]:
        """A hyphenated word would match nothing."""
        query = " ".join(keywords).replace("-", " ")
        return await self._get("/paper/search", query=query, limit=limit)

    async def look_up(self, identifiers: Sequence[Identifier]) -> list[Work]:
        """Several papers cost one request."""
        names = _names(identifiers)
        if len(names) > 1:
            return await self._ask("/paper/batch", {"fields": FIELDS}, parse, {"ids": names})
        return await self._get(f"/paper/{names[0]}") if names else []

    async def references(self, work: Work, limit: int) -> list[Work] | None:
        """Publishers can withhold these."""
        return await self._linked("references", work, limit)

    async def citers(self, work: Work, limit: int) -> list[Work] | None:
        """In the service's own order."""
        return await self._linked("citations", work, limit)

    async def titled(self, title: str) -> list[Work] | None:
        """Its best match, which may be another paper."""
        return await self._get("/paper/search/match", query=title)

    async def _linked(self, relation: str, work: Work, limit: int) -> list[Work] | None:
        names = _names(work.identifiers)
        return await self._get(f"/paper/{names[0]}/{relation}", limit=limit) if names else None

    async def _get(self, path: str, **query: str | int) -> list[Work]:
        return await self._ask(path, {**query, "fields": FIELDS}, parse)

    def _credentials(self) -> dict[str, str]:
        return {"x-api-key": self._key}

    def _may_be_absent(self, path: str) -> bool:
        return not path.endswith(("/search", "/batch"))


def parse(body: bytes) -> list[Work]:
    """The papers in any of its replies. One that it could not resolve has no id, and is left."""
    papers = (
        entry.get("citedPaper") or entry.get("citingPaper") or entry
        for entry in _entries(json.loads(body))
        if entry
    )
    return [_work(paper) for paper in papers if paper["paperId"]]


def _entries(reply: dict[str, Any] | list[Any]) -> list[Any]:
    if isinstance(reply, list):
        return reply
    if reply.get("total") == 0:
        return []
    entries: list[Any] | None = reply.get("data", [reply])
    if entries is None:
        raise UnavailableError("the publisher withholds this list from Semantic Scholar")
    return entries


def _names(identifiers: Sequence[Identifier]) -> list[str]:
    return [PREFIXES[scheme] + value for scheme, value in identifiers if scheme in PREFIXES]


def _work(paper: dict[str, Any]) -> Work:
    ids = paper.get("externalIds") or {}
    named = labelled(doi=ids.get("DOI"), arxiv=ids.get("ArXiv"), pmid=ids.get("PubMed"))
    own = Identifier("s2", bytes.fromhex(paper["paperId"]).hex())
    return Work(
        title=paper.get("title", ""),
        authors=tuple(filter(None, (each.get("name") for each in paper.get("authors") or ()))),
        year=paper.get("year"),
        venue=paper.get("venue", ""),
        abstract=paper.get("abstract", ""),
        identifiers=tuple(dict.fromkeys((*named, own))),
        pdf_url=(paper.get("openAccessPdf") or {}).get("url", ""),
    )
