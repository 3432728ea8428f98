"""What the project's posts really cited, numbered in the order in which it was first cited."""

from collections import defaultdict

from labmates.bot.views import escaped
from labmates.personas.literature.bibliographies.writing import as_bibtex
from labmates.personas.literature.holdings import works_of
from labmates.personas.literature.source import DRAFT
from labmates.personas.literature.works import Work
from labmates.storage.records import Records
from labmates.storage.tables.discussion import Citation, Post
from labmates.storage.tables.library import Paper

_NAMED_AUTHORS = 6


class References:
    """A paper that has left the library stays, under the title by which it was cited."""

    def __init__(self, records: Records) -> None:
        self._cited: defaultdict[int | str, list[Citation]] = defaultdict(list)
        for citation in records.all(Citation, Citation.passage != ""):
            self._cited[_key(citation)].append(citation)
        self._numbers = {key: number for number, key in enumerate(self._cited, 1)}
        papers = records.all(Paper, Paper.id.in_([k for k in self._cited if isinstance(k, int)]))
        held = dict(zip((paper.id for paper in papers), works_of(records, papers), strict=True))
        self._works = [
            held.get(first.paper_id or 0) or Work(title=first.title)
            for first, *_ in self._cited.values()
        ]
        self.bibtex = as_bibtex(self._works)

    def marks(self, post: Post) -> str:
        """Such as " [1, 3]", for the papers that a post cites."""
        numbers = sorted(
            {self._numbers[_key(c)] for c in post.citations if _key(c) in self._numbers}
        )
        return escaped(f" [{', '.join(map(str, numbers))}]") if numbers else ""

    def listed(self) -> list[str]:
        """A paragraph of Markdown for each."""
        entries = zip(self._works, self._cited.values(), strict=True)
        return [escaped(f"[{n}] {_entry(*entry)}") for n, entry in enumerate(entries, 1)]


def _key(citation: Citation) -> int | str:
    return citation.paper_id or citation.title


def _entry(work: Work, citations: list[Citation]) -> str:
    authors = "; ".join(author.rstrip(",") for author in work.authors[:_NAMED_AUTHORS])
    pages = sorted({citation.page for citation in citations if citation.page})
    parts = (
        authors + " et al" * (len(work.authors) > _NAMED_AUTHORS),
        work.year,
        work.title + f" ({DRAFT})" * (DRAFT in citations[0].source),
        work.venue,
        work.doi and f"doi:{work.doi}",
        work.retracted and "RETRACTED",
        pages and f"Cited at {'p' * min(len(pages), 2)}. {', '.join(map(str, pages))}",
    )
    return " ".join(str(part).rstrip(".") + "." for part in parts if part).replace("?.", "?")
