"""Listing and searching the library."""

from textwrap import shorten

from labmates.bot.turn import Turn
from labmates.bot.views import Message, counted, escaped, quoted
from labmates.errors import UsageError, did_you_mean
from labmates.personas.literature.source import DRAFT, Source, short_name
from labmates.storage.tables.library import Paper

LISTED = 30
EMPTY = "The library is empty. Attach a paper to a question, or use `/library add`."


async def list_papers(turn: Turn) -> None:
    """The latest papers, and how many there are."""
    if turn.arguments:
        word = turn.arguments.split()[0][:40]
        known = [row.name for row in turn.project.services.commands]
        raise UsageError(
            f"There is no /library {word}.{did_you_mean(f'library {word}', known, '/', 0.85)} "
            "/help library lists what there is."
        )
    papers = turn.records.all(Paper, order=Paper.id.desc(), limit=LISTED)
    total = turn.records.count(Paper)
    heading = f"**{counted(total, 'paper')}**" + f", the latest {LISTED} shown" * (total > LISTED)
    await turn.tell("\n".join([heading, "", *map(_line, papers)]) if papers else EMPTY)


def _line(paper: Paper) -> str:
    credit = DRAFT if paper.draft else short_name(paper) if paper.authors else paper.year
    facts = [credit, paper.replaces_id and f"a new version: /library replace {paper.id}"]
    return f"- **{paper.id}** " + escaped(" · ".join(str(f) for f in (paper.title, *facts) if f))


async def search(turn: Turn) -> None:
    """The ten best papers, each by its best passage."""
    if not turn.arguments:
        raise turn.misuse("Say what to look for.")
    stocked = turn.records.first(Paper) is not None
    hits = await turn.project.library.search(turn.arguments) if stocked else []
    await turn.tell(
        Message(
            text="\n\n".join(_hit(rank, hit) for rank, hit in enumerate(hits, 1)) or EMPTY,
            kind="hits",
            record={
                "hits": [
                    {
                        "title": hit.paper.title,
                        "page": hit.passage.page,
                        "passage": hit.passage.text,
                    }
                    for hit in hits
                ]
            },
        )
    )


def _hit(rank: int, hit: Source) -> str:
    facts = filter(None, [DRAFT if hit.paper.draft else None, hit.location])
    excerpt = shorten(hit.passage.text, 300, placeholder=" …")
    return f"**{rank}. {escaped(hit.paper.title)}** {escaped(', '.join(facts))}\n{quoted(excerpt)}"
