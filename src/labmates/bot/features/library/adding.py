"""Adding papers, and deciding between versions of a draft."""

import asyncio
import re
from collections.abc import Sequence

from labmates.bot.access import is_manager
from labmates.bot.events import Attachment
from labmates.bot.features.library.tending import tend_soon
from labmates.bot.importing import import_bibliography, listed, outcome
from labmates.bot.online import consent_buttons, indexes_of, resolved
from labmates.bot.turn import Turn
from labmates.bot.uploads import may_remove, settle_version
from labmates.bot.views import Message, escaped
from labmates.errors import LabmatesError, UsageError
from labmates.personas.literature.bibliographies.reading import is_bibliography
from labmates.personas.literature.graph.growing import link_new_papers
from labmates.personas.literature.identifiers import Identifier, listed_identifiers
from labmates.personas.literature.source import DRAFT, shown_title
from labmates.storage.tables.library import Paper

MOST_IDENTIFIERS = 200


async def add(turn: Turn) -> None:
    """Add each attached file and each paper that is named. One that fails stops no other."""
    identifiers, others = listed_identifiers(turn.arguments)
    if not (identifiers or turn.event.attachments):
        raise _nothing_to_add(turn)
    with turn.working():
        for attachment in turn.event.attachments:
            try:
                await _add_file(turn, attachment)
            except LabmatesError as error:
                await turn.report(error)
        if identifiers:
            await _add_named(turn, identifiers, others)
        await asyncio.to_thread(link_new_papers, turn.records)
    await tend_soon(turn.project)


def _nothing_to_add(turn: Turn) -> UsageError:
    if not turn.arguments:
        return turn.misuse("Attach the files to add, or give DOIs or arXiv or PubMed ids.")
    if "://" in turn.arguments:
        return UsageError(
            "That link holds no DOI, arXiv id or PubMed id, and other links are not fetched. "
            "Give the paper's DOI, or attach its file."
        )
    return UsageError(
        f"There is no file {turn.arguments[:80]}. Check its name, attach it, or give a DOI."
    )


async def _add_named(turn: Turn, identifiers: Sequence[Identifier], others: Sequence[str]) -> None:
    project = turn.project
    if len(identifiers) > MOST_IDENTIFIERS:
        raise UsageError(f"That names over {MOST_IDENTIFIERS} papers. Send a bibliography's file.")
    # A manager who names a paper agrees to that one look-up.
    agreed = is_manager(project, turn.event.sender)
    indexes = project.services.indexes if agreed else indexes_of(project)
    async with turn.stoppable():
        works, missing = await resolved(project, indexes, identifiers)
        added = await project.library.add_works(works, turn.person.id)
    if added:
        await turn.say(outcome(added))
    unread = [f"{word[:60]} is no DOI or id" for word in others if re.search(r"\d|://", word)]
    if failures := [*missing, *unread]:
        offer = consent_buttons(project) if missing and indexes is None else ()
        text = f"Not added:\n\n{listed(failures)}"
        await turn.note(Message(text=text, kind="error", buttons=offer))


async def _add_file(turn: Turn, attachment: Attachment) -> None:
    content = await turn.download(attachment)
    if is_bibliography(attachment.name, content):
        await import_bibliography(turn, attachment.name, content)
        return
    added = await turn.project.library.add_file(attachment.name, content, turn.person.id)
    paper = added.paper
    title = f"“{escaped(shown_title(paper))}”"
    if paper.replaces_id:
        await settle_version(turn, paper)
    elif added.known:
        await turn.say(f"{title} is in the library already.")
    else:
        gaps = f" Not read: {escaped('; '.join(paper.unread))}." if paper.unread else ""
        await turn.say(f"Added {title}{f', as {DRAFT}' if paper.draft else ''}.{gaps}")


async def replace(turn: Turn) -> None:
    """Put a new version in the old one's place."""
    new, old = _versions(turn)
    if not may_remove(turn, old):
        raise UsageError("Someone else added the old version. Ask them or a manager, or keep both.")
    await settle_version(turn, new)


async def keep_both(turn: Turn) -> None:
    """Shelve what seemed a new version as a paper of its own."""
    new, _ = _versions(turn)
    turn.records.change(new, common=True, replaces_id=None)
    await turn.note(f"Kept both: {escaped(new.file_name or new.title)} is in the library too.")


def _versions(turn: Turn) -> tuple[Paper, Paper]:
    new = turn.records.get(Paper, turn.number())
    if not (new and (old := turn.records.get(Paper, new.replaces_id))):
        raise UsageError("That has been settled already. /library shows what is there.")
    return new, old
