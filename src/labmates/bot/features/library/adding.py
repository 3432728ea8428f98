"""Adding files, and deciding between versions of a draft."""

from labmates.bot.events import Attachment
from labmates.bot.turn import Turn
from labmates.bot.uploads import may_remove, settle_version
from labmates.bot.views import escaped
from labmates.errors import LabmatesError, UsageError
from labmates.personas.literature.source import DRAFT
from labmates.storage.tables.library import Paper


async def add(turn: Turn) -> None:
    """Add each attached file. One that fails does not stop the others."""
    if not turn.event.attachments:
        if turn.arguments:
            raise UsageError(
                f"There is no file {turn.arguments[:80]}. Check its name, or attach it."
            )
        raise turn.misuse("Attach the files to add.")
    with turn.working():
        for attachment in turn.event.attachments:
            try:
                await _add_file(turn, attachment)
            except LabmatesError as error:
                await turn.report(error)


async def _add_file(turn: Turn, attachment: Attachment) -> None:
    content = await turn.download(attachment)
    added = await turn.project.library.add_file(attachment.name, content, turn.person.id)
    paper = added.paper
    title = f"“{escaped(paper.title)}”"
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
