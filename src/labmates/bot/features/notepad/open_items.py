"""The notepad's TODO and verify lines, and opening an issue on one."""

import re
from hashlib import blake2b

from labmates.bot.conversation import put_to_personas
from labmates.bot.issues import open_issue, title_from
from labmates.bot.recording import post_by
from labmates.bot.turn import Turn
from labmates.bot.views import Message, escaped, linked
from labmates.errors import UsageError
from labmates.storage.notepad import notepad_at
from labmates.storage.records import Records
from labmates.storage.tables.discussion import Issue
from labmates.storage.tables.notepad import SavedNote
from labmates.storage.tables.work import Delivery

# "We verify the model" is prose: in lower case, the word must begin its line or its brackets.
_OPEN = re.compile(r"^[\W\d]*(?i:to-?do|verify)\b|[(\[](?i:to-?do|verify)\b|\b(?:TODO|VERIFY)\b")
_BULLET = re.compile(r"^\s*(?:[-*•]|\d+[.)])\s+(?:\[ \]\s*)?")
_TICKED = re.compile(r"\s*[-*]?\s*\[[xX]\]")


def open_items(records: Records) -> dict[str, str]:
    """Each such line, under a short name that stays the same while the line does."""
    texts = [*notepad_at(records).values(), *(note.text for note in records.all(SavedNote))]
    lines = (line for text in texts for line in text.splitlines())
    items = (_BULLET.sub("", x).strip() for x in lines if _OPEN.search(x) and not _TICKED.match(x))
    return {blake2b(item.encode(), digest_size=4).hexdigest(): item for item in items}


def issue_on(records: Records, item: str) -> Issue | None:
    """The issue that was opened on an item."""
    return records.first(Issue, Issue.title == title_from(item))


async def raise_item(turn: Turn) -> None:
    """Put an open item to the panel, in an issue of its own."""
    project = turn.project
    if not (item := open_items(turn.records).get(turn.arguments)):
        raise UsageError("That item has changed or gone. /notepad shows those that are open.")
    async with project.lock("open item", item):
        is_resumed = turn.records.first(Delivery, Delivery.key == turn.key)
        if (issue := issue_on(turn.records, item)) and not is_resumed:
            await turn.tell(
                f"It has issue {issue.id}: {linked(issue.title, project.link_to(issue))}"
            )
            return
        opening = Message(text=escaped(item), label="📌 Issue · from the notepad")
        root = post_by(turn.person, item)
        _, root = await open_issue(project, title_from(item), opening, root, turn.key)
    await put_to_personas(turn, root, unless_named=project.panel().handles)
