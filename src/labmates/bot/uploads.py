"""Files that come with a message or a command."""

from labmates.bot.access import may, require
from labmates.bot.commands import Access
from labmates.bot.events import Attachment
from labmates.bot.importing import import_bibliography
from labmates.bot.turn import Turn
from labmates.bot.views import Button, Message, escaped
from labmates.personas.literature.bibliographies.reading import is_bibliography
from labmates.personas.literature.readers import picture_type
from labmates.storage.library import replace_paper
from labmates.storage.tables.discussion import Post, Upload
from labmates.storage.tables.library import Paper


async def add_upload(turn: Turn, post: Post, attachment: Attachment) -> None:
    """Store a post's file: a picture as it is, anything else as a paper of the library."""
    content = await turn.download(attachment)
    if is_bibliography(attachment.name, content):
        require(turn, Access.EDITORS)
        await import_bibliography(turn, attachment.name, content)
        return
    upload = Upload(issue_id=post.issue_id, post_id=post.id, name=attachment.name)
    if media_type := picture_type(attachment.name, content):
        upload.media_type, upload.picture = media_type, content
        same = Upload.picture == content
    else:
        added = await turn.project.library.add_file(
            attachment.name, content, turn.person.id, attached=True
        )
        upload.paper_id, same = added.paper.id, Upload.paper_id == added.paper.id
        if gaps := "; ".join(added.paper.unread):
            await turn.note(escaped(f"Part of {attachment.name} was not read: {gaps}."))
        await settle_version(turn, added.paper)
    if not turn.records.first(Upload, Upload.post_id == post.id, same):
        turn.records.add(upload)


def may_remove(turn: Turn, paper: Paper) -> bool:
    """Whether the paper is this person's own, or they are a manager."""
    return paper.person_id == turn.person.id or may(
        turn.project, turn.event.sender, Access.MANAGERS
    )


async def settle_version(turn: Turn, paper: Paper) -> None:
    """If a paper seems a new version of another, replace that one on `--yes`, or else ask."""
    if not (old := turn.records.get(Paper, paper.replaces_id)):
        return
    new_name, old_name = escaped(paper.file_name or paper.title), escaped(old.title)
    if turn.line and turn.line.yes and may_remove(turn, old):
        replace_paper(turn.records, old.id, paper)
        await turn.note(f"{new_name} has replaced the earlier version of “{old_name}”.")
        return
    await turn.note(
        Message(
            text=f"{new_name} looks like a new version of “{old_name}”. Replace the old one? "
            "Until you choose, searches use the old one.",
            buttons=(
                Button(
                    label="Replace", command=f"/library replace {paper.id} --yes", style="danger"
                ),
                Button(label="Keep both", command=f"/library keep {paper.id}"),
            ),
        )
    )
