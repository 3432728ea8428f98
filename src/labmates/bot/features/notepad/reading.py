"""The text that someone gives for the notepad, typed or in files."""

import asyncio
from collections.abc import Iterator

from labmates.bot.turn import Turn
from labmates.bot.views import escaped
from labmates.errors import UsageError
from labmates.personas.literature.readers import contents_of
from labmates.personas.literature.readers.contents import Heading, Table, Upload


async def text_given(turn: Turn, typed: str) -> str:
    """What was typed and then each attached file, as Markdown. Unread parts are named."""
    texts = [typed]
    for attachment in turn.event.attachments:
        upload = Upload(attachment.name, await turn.download(attachment), turn.project.limits)
        text, unread = await asyncio.to_thread(markdown_of, upload)
        if unread:
            await turn.note(escaped(f"Part of {upload.name} was not read: {'; '.join(unread)}."))
        texts.append(text)
    check_size(turn, whole := "\n\n".join(texts).strip())
    return whole


def check_size(turn: Turn, text: str) -> None:
    """Refuse a text past the limit."""
    if len(text) > (limit := turn.project.limits.proposal_characters):
        raise UsageError(
            f"That has {len(text):,} characters, and the limit for a proposal is {limit:,}. "
            "Send its main text, and put the rest in the library."
        )


def markdown_of(upload: Upload) -> tuple[str, tuple[str, ...]]:
    """A file's text with its headings and tables, and the parts that were not read. It blocks."""
    contents = contents_of(upload)

    def paragraphs() -> Iterator[str]:
        for block in upload.within_limit(contents.blocks):
            match block:
                case Heading(text, level) if text.strip():
                    yield f"{'#' * min(max(level, 1), 6)} {' '.join(text.split())}"
                case Table(rows):
                    yield "\n".join(" | ".join(c.strip() for c in row) for row in rows if any(row))
                case str():
                    yield block.strip()

    if not (text := "\n\n".join(filter(None, paragraphs()))):
        raise upload.refused("has no text in it. Check that it is the right file, and was saved.")
    return text, contents.unread
