"""What a persona may do before it answers. No tool takes an address or reaches a setting."""

import asyncio
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from labmates.personas.generation import Output
from labmates.personas.literature import holdings
from labmates.personas.literature.indexes.queries import keywords
from labmates.personas.literature.indexes.together import Findings, Indexes
from labmates.personas.literature.library import Library
from labmates.personas.literature.retrieval import unseen_passages
from labmates.personas.literature.source import Source, short_name
from labmates.personas.literature.works import Work
from labmates.storage.tables.discussion import Post
from labmates.storage.tables.library import Paper

RESULTS = 5
ONLINE = ("search_indexes", "references", "citers", "shelve")


class ToolUse(Output):
    """What the model asks for."""

    name: Literal["search_library", "search_indexes", "references", "citers", "shelve"]
    argument: str


@dataclass(frozen=True)
class Step:
    """One use of a tool."""

    summary: str
    """One line, which is all that is kept of it."""
    sources: Sequence[Source] = ()


class Tools:
    """One persona's tools, for one reply."""

    def __init__(
        self, library: Library, handle: str, steps: int, indexes: Indexes | None, *, may_ask: bool
    ) -> None:
        """Without `indexes` it may still try them if `may_ask`, so that a manager can be asked."""
        self._library = library
        self._handle = handle
        self._most_steps = steps
        self._indexes = indexes
        self._online = indexes is not None or may_ask
        self._found: dict[Paper, Work] = {}
        """The works that were shown and are not in the library, by their unstored rows."""
        self.steps: list[Step] = []
        self.wanted_consent = False
        self._outage = ""
        """Why the indexes gave nothing, if they failed."""

    @property
    def offered(self) -> tuple[str, ...]:
        """The tools that may be used next."""
        if len(self.steps) >= self._most_steps:
            return ()
        return ("search_library", *(ONLINE if self._online else ()))

    async def use(self, tool: ToolUse, shown: Mapping[str, Source]) -> None:
        """Take a step. `shown` holds the passages that the model saw, by label."""
        labels = re.findall(r"S\d+", tool.argument.upper())
        papers = list(dict.fromkeys(shown[label].paper for label in labels if label in shown))
        if tool.name == "search_library":
            step = await self._search_library(" ".join(tool.argument.split())[:200], shown)
        elif tool.name == "shelve":
            step = await self._shelve(papers)
        elif self._indexes is None or not self._online:
            step = self._refused()
        elif tool.name == "search_indexes":
            step = await self._search(self._indexes, " ".join(keywords(tool.argument)))
        else:
            step = await self._follow(self._indexes, tool.name, papers)
        self.steps.append(step)

    async def account_for(self, post: Post, cited: Sequence[Source]) -> None:
        """Enter the steps in a post, own up to an outage, and shelve what was found and cited."""
        post.tools = [step.summary for step in self.steps]
        if self._outage:
            post.text += f"\n\n(I answered from my shelf: {self._outage}.)"
        for source, citation in zip(cited, post.citations, strict=True):
            if work := self._found.get(source.paper):
                (added,) = await self._library.add_works([work], shelf=self._handle)
                citation.paper_id = added.paper.id

    async def _search_library(self, words: str, shown: Mapping[str, Source]) -> Step:
        def search() -> list[Source]:
            apart = self._library.off_shelf([self._handle])[self._handle]
            seen = {source.passage.text for source in shown.values()}
            return unseen_passages(self._library, words, RESULTS, apart, seen)

        stocked = words and self._library.records.first(Paper)
        sources = await asyncio.to_thread(search) if stocked else []
        return Step(f"Searched its library for “{words}”: {len(sources)} new", sources)

    async def _shelve(self, papers: Sequence[Paper]) -> Step:
        works = [self._work(paper) for paper in papers if not paper.draft]
        added = await self._library.add_works(works, shelf=self._handle)
        return Step(f"Shelved {', '.join(short_name(one.paper) for one in added) or 'nothing'}")

    def _refused(self) -> Step:
        self.wanted_consent |= self._online
        self._online = False
        return Step(f"Did not search the paper indexes: {self._outage or 'that is off here'}")

    async def _search(self, indexes: Indexes, query: str) -> Step:
        found = await indexes.search(query, RESULTS)
        return await self._read(f"Searched {', '.join(indexes.names)} for “{query}”", found)

    async def _follow(self, indexes: Indexes, way: str, papers: Sequence[Paper]) -> Step:
        if not papers or papers[0].draft or not (work := self._work(papers[0])).identifiers:
            return Step(f"Followed no {way}: that needs the label of a paper with a DOI or an id")
        found = await (indexes.citers if way == "citers" else indexes.references)(work, RESULTS)
        asked = ", ".join(found.answered) or "the indexes"
        return await self._read(f"Asked {asked} for the {way} of {short_name(papers[0])}", found)

    async def _read(self, action: str, found: Findings) -> Step:
        failures = "; ".join(found.failures)
        if failures and not found.works:
            self._outage, self._online = failures, bool(found.answered)
            return Step(f"{action}, in vain: {failures}")
        self._outage = ""
        known = await self._library.update(found.works)
        sources = [self._source(*pair) for pair in zip(found.works, known, strict=True)]
        return Step(f"{action}: {len(sources)} found" + f" ({failures})" * bool(failures), sources)

    def _source(self, work: Work, known: Paper | None) -> Source:
        paper = holdings.paper_from(work)
        paper.retracted |= bool(known and known.retracted)
        self._found[paper] = work
        return Source(holdings.passages_from(work)[0], paper)

    def _work(self, paper: Paper) -> Work:
        return self._found.get(paper) or holdings.works_of(self._library.records, [paper])[0]
