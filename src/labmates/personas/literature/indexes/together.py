"""All the indexes at once, under one deadline, with one record for each paper."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from itertools import chain, zip_longest

from labmates.personas.literature.identifiers import Identifier
from labmates.personas.literature.indexes.arxiv import Arxiv
from labmates.personas.literature.indexes.openalex import OpenAlex
from labmates.personas.literature.indexes.queries import keywords
from labmates.personas.literature.indexes.semantic_scholar import SemanticScholar
from labmates.personas.literature.indexes.service import PaperIndex, UnavailableError
from labmates.personas.literature.works import Work, distinct, same_work
from labmates.settings import Settings

LOOK_UP_BATCH = 50
"""More DOIs than this can pass the length that OpenAlex allows an address."""


@dataclass(frozen=True)
class Findings:
    """What the indexes said. No works and no failures means that there is nothing to find."""

    works: tuple[Work, ...] = ()
    answered: tuple[str, ...] = ()
    failures: tuple[str, ...] = ()
    """A clause for each index that did not answer, such as "arXiv is overloaded"."""


class Indexes:
    """Never raises for an index's fault, and never waits past the deadline."""

    def __init__(self, indexes: Sequence[PaperIndex], deadline: float) -> None:
        self._indexes = indexes
        self._deadline = deadline

    @property
    def names(self) -> list[str]:
        """The services in use, as they name themselves."""
        return [index.name for index in self._indexes]

    async def search(self, query: str, limit: int) -> Findings:
        """The best works for a query, of which only `keywords` are sent."""
        words = keywords(query)
        if not words:
            return Findings()
        return await self._ask(lambda index: index.search(words, limit), limit)

    async def look_up(self, identifiers: Sequence[Identifier]) -> Findings:
        """The works that these name, of which there are at most `LOOK_UP_BATCH`."""
        return await self._ask(lambda index: index.look_up(identifiers))

    async def references(self, work: Work, limit: int) -> Findings:
        """The works that one cites."""
        return await self._ask(lambda index: index.references(work, limit), limit)

    async def citers(self, work: Work, limit: int) -> Findings:
        """The works that cite one."""
        return await self._ask(lambda index: index.citers(work, limit), limit)

    async def identify(self, work: Work) -> Findings:
        """The record of a published work of which little but the title is known."""
        found = await self._ask(lambda index: index.titled(work.title))
        same = tuple(each for each in found.works if same_work(each, work))
        return Findings(same, found.answered, found.failures)

    async def _ask(
        self,
        question: Callable[[PaperIndex], Awaitable[list[Work] | None]],
        limit: int | None = None,
    ) -> Findings:
        replies = await asyncio.gather(
            *(self._in_time(index, question(index)) for index in self._indexes)
        )
        named = zip(self.names, replies, strict=True)
        lists = {name: reply for name, reply in named if isinstance(reply, list)}
        failures = tuple(str(reply) for reply in replies if isinstance(reply, UnavailableError))
        return Findings(tuple(_merged(list(lists.values()))[:limit]), tuple(lists), failures)

    async def _in_time(
        self, index: PaperIndex, reply: Awaitable[list[Work] | None]
    ) -> list[Work] | UnavailableError | None:
        try:
            return await asyncio.wait_for(reply, self._deadline)
        except TimeoutError:
            return UnavailableError(f"{index.name} did not answer in time")
        except UnavailableError as error:
            return error


def indexes_for(settings: Settings) -> Indexes | None:
    """The indexes that the operator allows, if any. Nothing is sent until one is asked."""
    known = {
        "openalex": (OpenAlex, settings.openalex_url, settings.openalex_api_key),
        "semanticscholar": (
            SemanticScholar,
            settings.semantic_scholar_url,
            settings.semantic_scholar_api_key,
        ),
        "arxiv": (Arxiv, settings.arxiv_url, None),
    }
    chosen = [known[name] for name in known if name in settings.paper_sources]
    if not chosen or "none" in settings.paper_sources:
        return None
    indexes = [kind(url, key.get_secret_value() if key else None) for kind, url, key in chosen]
    return Indexes(indexes, settings.index_timeout)


def _merged(rankings: Sequence[list[Work]]) -> list[Work]:
    """The rankings dealt together, with the works that several indexes found first."""
    dealt = (work for work in chain.from_iterable(zip_longest(*rankings)) if work and work.title)
    # A later record can join two earlier ones: one known by its DOI, one by its arXiv id.
    return sorted(distinct(distinct(dealt)), key=lambda work: -len(work.found_in))
