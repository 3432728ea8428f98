"""`/library export`."""

import asyncio

from labmates.bot.turn import Turn
from labmates.bot.views import File, Message, counted
from labmates.errors import UsageError
from labmates.personas.literature.bibliographies.writing import as_bibtex, as_ris
from labmates.personas.literature.holdings import cited_papers, works_of
from labmates.storage.tables.discussion import Issue
from labmates.storage.tables.library import Paper

_FORMATS = {"bibtex": "bib", "bib": "bib", "biblatex": "bib", "ris": "ris"}
_WRITERS = {"bib": as_bibtex, "ris": as_ris}


async def export(turn: Turn) -> None:
    """Hand over every paper's reference, or those that an issue cited."""
    words = [word.strip("#.-") for word in turn.arguments.lower().split()]
    suffix = next((_FORMATS[word] for word in words if word in _FORMATS), "bib")
    issue = _issue(turn, [word for word in words if word not in _FORMATS and word != "all"])

    def written() -> tuple[int, bytes]:
        papers = cited_papers(turn.records, issue.id) if issue else turn.records.all(Paper)
        return len(papers), _WRITERS[suffix](works_of(turn.records, papers)).encode()

    count, content = await asyncio.to_thread(written)
    if not count:
        raise UsageError(
            "That issue cites no paper of the library. /library export gives them all."
            if issue
            else "The library is empty. Add papers with /library add."
        )
    name = f"issue-{issue.id}" if issue else "library"
    text = counted(count, "paper") + (f" cited in issue {issue.id}." if issue else ".")
    await turn.say(Message(text=text, files=(File(name=f"{name}.{suffix}", content=content),)))


def _issue(turn: Turn, words: list[str]) -> Issue | None:
    numbers = [word for word in words if word not in {"issue", "cited"}]
    if not numbers:
        return turn.need_issue() if words else None
    if len(numbers) > 1 or not (numbers[0].isdecimal() and len(numbers[0]) < 10):
        raise turn.misuse("Exports are BibTeX or RIS, of everything or of an issue.")
    if issue := turn.records.get(Issue, int(numbers[0])):
        return issue
    raise UsageError(f"This project has no issue {numbers[0]}. /issues lists them.")
