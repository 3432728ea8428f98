"""`/library remove`."""

from labmates.bot.importing import LISTED
from labmates.bot.turn import Turn
from labmates.bot.uploads import may_remove
from labmates.bot.views import escaped, shortened
from labmates.errors import UsageError
from labmates.personas.literature.holdings import named
from labmates.personas.literature.identifiers import listed_identifiers
from labmates.personas.literature.source import shown_title
from labmates.storage.library import remove_papers
from labmates.storage.tables.library import Paper


async def remove(turn: Turn) -> None:
    """Remove one paper from every shelf, after asking."""
    paper = _chosen(turn)
    if not may_remove(turn, paper):
        raise UsageError("You did not add that paper. Ask whoever did, or a manager.")
    title = f"“{escaped(shown_title(paper))}”"
    question = f"Remove {title} from the library? Posts keep the passages that they cited."
    await turn.confirm(question, "Remove", f"/library remove {paper.id}")
    remove_papers(turn.records, [paper.id])
    await turn.say(f"Removed {title}.")


def _chosen(turn: Turn) -> Paper:
    """By its number in `/library`, a DOI or an id, its file's name, or words of its title."""
    records, typed = turn.records, turn.arguments.strip('#"“” ')
    if not typed:
        raise turn.misuse("Give a paper's number in /library, its DOI, or words of its title.")
    if typed.isdecimal():
        papers = records.all(Paper, Paper.id == turn.number())
    else:
        in_title = Paper.title.icontains(typed, autoescape=True)
        papers = (
            named(records, listed_identifiers(typed)[0])
            or records.all(Paper, (Paper.file_name == typed) | (Paper.title == typed))
            or records.all(Paper, in_title, limit=LISTED)
        )
    if not papers:
        raise UsageError(f"The library has no paper {typed[:80]}. /library lists their numbers.")
    if len(papers) > 1:
        choices = "; ".join(f"{paper.id} {shortened(paper.title, 50)}" for paper in papers)
        raise UsageError(f"That fits several papers. Give the number of one: {choices}.")
    return papers[0]
