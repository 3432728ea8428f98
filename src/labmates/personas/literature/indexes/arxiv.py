"""arXiv: preprints, each with its full text."""

from collections.abc import Sequence
from xml.etree import ElementTree as ET

from labmates.personas.literature.identifiers import Identifier, labelled
from labmates.personas.literature.indexes.service import PaperIndex, UnavailableError
from labmates.personas.literature.works import Work

NAMESPACES = {"": "http://www.w3.org/2005/Atom", "arxiv": "http://arxiv.org/schemas/atom"}


class Arxiv(PaperIndex):
    """Its terms allow one request in three seconds, on one connection."""

    name = "arXiv"
    public_address = "https://export.arxiv.org/api"
    seconds_between_requests = 3.0
    connections = 1

    async def search(self, keywords: Sequence[str], limit: int) -> list[Work]:
        """Left to itself, it would join the words with OR."""
        terms = " AND ".join(f'all:"{word}"' for word in keywords)
        query = {"search_query": terms, "sortBy": "relevance"}
        return await self._ask("/query", {**query, "max_results": limit}, parse)

    async def look_up(self, identifiers: Sequence[Identifier]) -> list[Work]:
        """It knows papers by its own ids only."""
        own = [value for scheme, value in identifiers if scheme == "arxiv"]
        if not own:
            return []
        return await self._ask("/query", {"id_list": ",".join(own), "max_results": len(own)}, parse)


def parse(body: bytes) -> list[Work]:
    """The papers in an Atom feed."""
    feed = ET.fromstring(body)  # noqa: S314 Expat fetches no entities, and bounds their growth.
    if feed.tag != f"{{{NAMESPACES['']}}}feed":
        raise ValueError(feed.tag)
    return [_work(entry) for entry in feed.iterfind("entry", NAMESPACES)]


def _work(entry: ET.Element) -> Work:
    def text(path: str) -> str:
        return entry.findtext(path, "", NAMESPACES)

    if "/api/errors" in text("id"):
        raise UnavailableError("arXiv refused the request")
    pdf = entry.find("link[@title='pdf']", NAMESPACES)
    return Work(
        title=text("title"),
        authors=tuple(name.text or "" for name in entry.iterfind("author/name", NAMESPACES)),
        year=int(text("published")[:4]) if text("published") else None,
        abstract=text("summary"),
        identifiers=labelled(arxiv=text("id"), doi=text("arxiv:doi")),
        pdf_url="" if pdf is None else pdf.get("href", ""),
    )
