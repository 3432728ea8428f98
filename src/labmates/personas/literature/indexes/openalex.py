"""OpenAlex: the widest index, and the one that knows of retractions."""

import json
from collections.abc import Sequence
from typing import Any

from labmates.personas.literature.identifiers import (
    Identifier,
    first_of,
    identifiers_in,
    labelled,
)
from labmates.personas.literature.indexes.service import PaperIndex
from labmates.personas.literature.works import Kind, Work

FIELDS = (
    "id,doi,ids,title,type,publication_year,authorships,primary_location,best_oa_location,biblio,"
    "abstract_inverted_index,referenced_works,is_retracted"
)
KINDS: dict[str, Kind] = {
    "article": "article",
    "review": "article",
    "book": "book",
    "book-chapter": "chapter",
    "dissertation": "thesis",
    "report": "report",
}


class OpenAlex(PaperIndex):
    """A search costs ten times a filtered list, and a single work nothing."""

    name = "OpenAlex"
    public_address = "https://api.openalex.org"
    seconds_between_requests = 0.02
    key_setting = "OPENALEX_API_KEY"

    async def search(self, keywords: Sequence[str], limit: int) -> list[Work]:
        """Lower case keeps AND, OR and NOT from being read as operators."""
        return await self._list({"search": " ".join(keywords).lower()}, limit)

    async def look_up(self, identifiers: Sequence[Identifier]) -> list[Work]:
        """An arXiv paper is known here by the DOI that arXiv registers for it."""
        wanted: dict[str, list[str]] = {"doi": [], "pmid": [], "openalex": []}
        for scheme, value in identifiers:
            if scheme == "arxiv":
                wanted["doi"].append(f"10.48550/arxiv.{value}")
            elif scheme in wanted:
                wanted[scheme].append(value)
        return [work for each in wanted.items() for work in await self._by(*each)]

    async def references(self, work: Work, limit: int) -> list[Work] | None:
        """The most cited first."""
        return await self._linked("cited_by", work, limit)

    async def citers(self, work: Work, limit: int) -> list[Work] | None:
        """The most cited first."""
        return await self._linked("cites", work, limit)

    async def _by(self, scheme: str, values: list[str]) -> list[Work]:
        if len(values) > 1:
            return await self._list({"filter": f"{scheme}:{'|'.join(values)}"}, 100)
        if not values:
            return []
        name = values[0] if scheme == "openalex" else f"{scheme}:{values[0]}"
        return await self._ask(f"/works/{name}", {"select": FIELDS}, parse)

    async def _linked(self, relation: str, work: Work, limit: int) -> list[Work] | None:
        known = first_of("openalex", work.identifiers)
        if not known and (found := await self.look_up(work.identifiers[:1])):
            known = first_of("openalex", found[0].identifiers)
        if not known:
            return None
        query = {"filter": f"{relation}:{known}", "sort": "cited_by_count:desc"}
        return await self._list(query, limit)

    async def _list(self, query: dict[str, str], limit: int) -> list[Work]:
        return await self._ask("/works", {**query, "per_page": limit, "select": FIELDS}, parse)

    def _credentials(self) -> dict[str, str]:
        return {"Authorization": f"Bearer {self._key}"}

    def _may_be_absent(self, path: str) -> bool:
        return "/works/" in path


def parse(body: bytes) -> list[Work]:
    """The works in a list, or the one in a single record."""
    reply = json.loads(body)
    return [_work(record) for record in reply.get("results", [reply])]


def _work(record: dict[str, Any]) -> Work:
    location = record.get("primary_location") or {}
    biblio = record.get("biblio") or {}
    authors = (each.get("author") or {} for each in record.get("authorships") or ())
    pages = filter(None, (biblio.get("first_page"), biblio.get("last_page")))
    return Work(
        title=record.get("title") or "",
        authors=tuple(filter(None, (author.get("display_name") for author in authors))),
        year=record.get("publication_year"),
        kind=KINDS.get(record.get("type", ""), "other"),
        venue=(location.get("source") or {}).get("display_name", ""),
        volume=biblio.get("volume", ""),
        number=biblio.get("issue", ""),
        pages="-".join(dict.fromkeys(pages)),
        abstract=_abstract(record.get("abstract_inverted_index") or {}),
        identifiers=_identifiers(record, location),
        references=tuple(map(_own, record.get("referenced_works") or ())),
        pdf_url=(record.get("best_oa_location") or {}).get("pdf_url", ""),
        flagged_retracted=bool(record.get("is_retracted")),
    )


def _identifiers(record: dict[str, Any], location: dict[str, Any]) -> tuple[Identifier, ...]:
    named = labelled(doi=record.get("doi"), pmid=(record.get("ids") or {}).get("pmid"))
    landing = identifiers_in(location.get("landing_page_url") or "")
    arxiv = (each for each in landing if each.scheme == "arxiv")
    return tuple(dict.fromkeys((*named, *arxiv, _own(record["id"]))))


def _own(address: str) -> Identifier:
    return Identifier("openalex", f"W{int(address.rpartition('W')[2])}")


def _abstract(positions: dict[str, list[int]]) -> str:
    placed = sorted((at, word) for word, places in positions.items() for at in places)
    return " ".join(word for _, word in placed)
