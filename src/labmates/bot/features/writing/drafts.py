"""A session's drafts."""

import asyncio
import re

from labmates.bot.features.writing.checks import words_in
from labmates.bot.turn import Turn
from labmates.errors import UsageError
from labmates.personas.literature.readers import read
from labmates.storage.records import Records
from labmates.storage.tables.discussion import Post
from labmates.storage.tables.writing import Draft, WritingSession

LEAST_WORDS = 40
"""A shorter text is a prompt or a question, unless it begins with "Draft:"."""

_LONGEST_QUESTION = 80
_LABEL = re.compile(r"\s*(?:new |my )?draft\s*:\s*", re.IGNORECASE)


def is_draft(text: str) -> bool:
    """Whether a text is a version of the piece, and not something said about it."""
    least = _LONGEST_QUESTION if text.rstrip().endswith("?") else LEAST_WORDS
    return bool(_LABEL.match(text)) or len(words_in(text)) >= least


async def attached_text(turn: Turn) -> str | None:
    """The text of the attached draft. It stays out of the library, which is everyone's."""
    if not (files := turn.event.attachments):
        return None
    if len(files) > 1:
        raise UsageError("That is several files. Attach the one that is your draft.")
    limits, content = turn.project.limits, await turn.download(files[0])
    document = await asyncio.to_thread(read, files[0].name, content, limits)
    if gaps := "; ".join(document.unread):
        await turn.report(UsageError(f"Part of {files[0].name} was not read: {gaps}."))
    text = "\n\n".join(piece.text for piece in document.pieces)
    if len(text) > limits.message_characters:
        raise UsageError(
            f"{files[0].name} has {len(text):,} characters, and a draft can have "
            f"{limits.message_characters:,}. Send the part that you are working on."
        )
    return text


def add_draft(records: Records, session: WritingSession, post: Post, file_text: str | None) -> None:
    """Make a post, or its file, the current draft."""
    if not records.count(Draft, Draft.post_id == post.id):
        records.add(Draft(session_id=session.id, post_id=post.id, file_text=file_text))


def current_draft(records: Records, session: WritingSession) -> tuple[Draft | None, str]:
    """The latest draft, and its text as it now reads."""
    draft = records.last(Draft, Draft.session_id == session.id)
    if not (draft and (post := records.get(Post, draft.post_id))):
        return None, ""
    label = _LABEL.match(post.text)
    return draft, draft.file_text or post.text[label.end() if label else 0 :]
