"""Importing a bibliography, with progress and a true count."""

import asyncio
import time
from collections.abc import Sequence
from contextlib import suppress

from labmates.bot.project import StoppedError
from labmates.bot.turn import Turn
from labmates.bot.views import Button, File, Message, counted, escaped
from labmates.personas.literature.bibliographies.reading import read_bibliography
from labmates.personas.literature.library import Added
from labmates.personas.literature.source import shown_title
from labmates.personas.literature.works import Work
from labmates.storage.tables.library import Extent

LISTED = 10
LONG = 100
"""An import of more entries than this reports its progress."""
QUIET_SECONDS = 20
_BATCH = 10
_INDEXED_EVERY = 500


async def import_bibliography(turn: Turn, name: str, content: bytes) -> None:
    """Add a file's entries, and say what became of every one. No model is called."""
    project = turn.project
    read = await asyncio.to_thread(read_bibliography, name, content, project.limits)
    added = await _add_all(turn, name, read.works)
    await asyncio.to_thread(project.library.catch_up)
    text = f"{escaped(name)}: {_counts(added, unread=len(read.unread))}"
    if left := len(read.works) - len(added):
        text += f" Stopped with {left:,} to go: add the file again to go on."
    if read.unread:
        text += f"\n\nCould not be read:\n\n{listed(read.unread)}"
    whole = File(name="unread-entries.txt", content="\n".join(read.unread).encode())
    await turn.say(
        Message(text=text + _retractions(added), files=(whole,) * (len(read.unread) > LISTED))
    )


async def _add_all(turn: Turn, name: str, works: Sequence[Work]) -> list[Added]:
    """All of them, or those before a `/stop`. The batch that it interrupts is finished."""
    library, batches, next_word = turn.project.library, [], 0.0
    with suppress(StoppedError):
        async with turn.stoppable():
            for start in range(0, len(works), _BATCH):
                if len(works) > LONG and time.monotonic() >= next_word:
                    await _show_progress(turn, name, start, len(works))
                    # Ever rarer, so that an hour's import is not an hour of messages.
                    next_word = time.monotonic() + QUIET_SECONDS * (1 + start / _INDEXED_EVERY)
                if start and start % _INDEXED_EVERY == 0:
                    await asyncio.to_thread(library.catch_up)
                adding = library.add_works(works[start : start + _BATCH], turn.person.id)
                batches.append(asyncio.ensure_future(adding))
                await asyncio.shield(batches[-1])
    return [added for batch in batches for added in await batch]


async def _show_progress(turn: Turn, name: str, done: int, total: int) -> None:
    message = Message(
        text=f"Adding {escaped(name)}: {done:,} of {total:,} entries.",
        buttons=(Button(label="Stop", command="/stop"),),
    )
    # Under a key of its own: how many of these there are differs when a turn is run again.
    await turn.project.send(turn.issue, message, f"{turn.key}.import.{total}.{done}")


def outcome(added: Sequence[Added]) -> str:
    """What became of some works: a sentence for each of a few, or else the counts."""
    if len(added) > LISTED:
        return _counts(added, unread=0).capitalize() + _retractions(added)
    return "\n".join(map(_sentence, added))


def _sentence(added: Added) -> str:
    title = f"“{escaped(shown_title(added.paper))}”"
    if added.known:
        return f"{title} is in the library already."
    has_abstract = added.paper.extent is Extent.ABSTRACT
    return f"Added {title}, {'by its abstract' if has_abstract else 'which has no abstract'}."


def _counts(added: Sequence[Added], unread: int) -> str:
    new = [one.paper for one in added if not one.known]
    bare = sum(paper.extent is Extent.TITLE for paper in new)
    return (
        f"added {counted(len(new), 'paper')}"
        + f" ({bare:,} with no abstract)" * bool(bare)
        + f", {len(added) - len(new):,} there already"
        + f", {unread:,} not read" * bool(unread)
        + "."
    )


def _retractions(added: Sequence[Added]) -> str:
    titles = list({one.paper.id: one.paper.title for one in added if one.paper.retracted}.values())
    return f"\n\nRetracted:\n\n{listed(titles)}" if titles else ""


def listed(lines: Sequence[str]) -> str:
    """A Markdown list of the first few lines of plain text."""
    more = [f"and {len(lines) - LISTED:,} more"] if len(lines) > LISTED else []
    return "\n".join(f"- {escaped(line)}" for line in [*lines[:LISTED], *more])
