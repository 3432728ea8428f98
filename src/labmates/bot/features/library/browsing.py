"""Listing and searching the library."""

import asyncio

from sqlalchemy import select

from labmates.bot.online import WHAT_LEAVES, consent_buttons
from labmates.bot.turn import Turn
from labmates.bot.views import Message, counted, escaped, quoted, shortened
from labmates.errors import UsageError, did_you_mean
from labmates.personas.literature.retrieval import search_all
from labmates.personas.literature.source import DRAFT, Source, credit, shown_title
from labmates.personas.profile import Profile
from labmates.storage.records import Condition, Records
from labmates.storage.tables.discussion import Citation, Post
from labmates.storage.tables.library import Extent, Paper, Shelving, Stocking

LISTED = 30
_EXTENTS = {Extent.ABSTRACT: "abstract only", Extent.TITLE: "title only"}
EMPTY = "The library is empty. Attach a paper to a question, or use `/library add`."


async def list_papers(turn: Turn) -> None:
    """The latest papers, and how many there are."""
    if turn.arguments.startswith("@") or turn.arguments.lower() in turn.project.panel().profiles:
        await show_shelf(turn, turn.project.panel().persona(turn.arguments.split()[0]))
        return
    if turn.arguments:
        word = turn.arguments.split()[0][:40]
        known = [row.name for row in turn.project.services.commands]
        raise UsageError(
            f"There is no /library {word}.{did_you_mean(f'library {word}', known, '/', 0.85)} "
            "/help library lists what there is."
        )
    await turn.tell(_listing(turn.records, "") if turn.records.first(Paper) else EMPTY)


async def show_shelf(turn: Turn, persona: Profile) -> None:
    """A persona's own papers, the searches that stocked them, and what it has cited."""
    records, name = turn.records, escaped(persona.name)
    own = Paper.id.in_(select(Shelving.paper_id).where(Shelving.persona == persona.handle))
    by_it = select(Citation.paper_id).join(Post)
    cited = Paper.id.in_(by_it.where(Post.author == persona.handle, Post.person_id.is_(None)))
    parts = [_listing(records, f"{name}'s shelf: ", own), _listing(records, "It has cited ", cited)]
    if stocking := records.first(Stocking, Stocking.persona == persona.handle):
        queries = escaped(", ".join(f"“{query}”" for query in stocking.queries))
        state = "was stocked" if stocking.done else "will be stocked, once the indexes answer,"
        parts.insert(1, f"It {state} by searching for {queries}.")
    if offer := consent_buttons(turn.project):
        parts.append(f"It reads the common shelf, and cannot stock its own yet. {WHAT_LEAVES}")
    await turn.tell(Message(text="\n\n".join(parts), buttons=offer))


def _listing(records: Records, opening: str, *where: Condition) -> str:
    papers = records.all(Paper, *where, order=Paper.id.desc(), limit=LISTED)
    total = records.count(Paper, *where)
    heading = f"**{opening}{counted(total, 'paper')}**"
    heading += f", the latest {LISTED} shown" * (total > LISTED)
    return "\n".join([heading, "", *map(_line, papers)]).strip()


def _line(paper: Paper) -> str:
    facts = [
        shown_title(paper),
        DRAFT if paper.draft else credit(paper) if paper.authors else paper.year,
        _EXTENTS.get(paper.extent),
        paper.replaces_id and f"a new version: /library replace {paper.id}",
        not (paper.common or paper.replaces_id) and "on a persona's shelf",
    ]
    return f"- **{paper.id}** " + escaped(" · ".join(str(fact) for fact in facts if fact))


async def search(turn: Turn) -> None:
    """The ten best papers, each by its best passage."""
    if not turn.arguments:
        raise turn.misuse("Say what to look for.")
    stocked = turn.records.first(Paper) is not None
    hits = (
        await asyncio.to_thread(search_all, turn.project.library, turn.arguments) if stocked else []
    )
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
                        "retracted": hit.paper.retracted,
                    }
                    for hit in hits
                ]
            },
        )
    )


def _hit(rank: int, hit: Source) -> str:
    path = hit.path and f"by the graph: {hit.path}"
    facts = ", ".join(filter(None, [DRAFT if hit.paper.draft else None, hit.location, path]))
    excerpt = shortened(hit.passage.text, 300)
    return f"**{rank}. {escaped(shown_title(hit.paper))}** {escaped(facts)}\n{quoted(excerpt)}"
