"""Opening issues."""

from collections.abc import Sequence

from labmates.bot import delivery
from labmates.bot.events import Attachment
from labmates.bot.project import Project
from labmates.bot.views import Message, shortened
from labmates.personas.dossier import without_handles
from labmates.storage.discussion import add_post, link_messages, post_carried_by
from labmates.storage.tables.discussion import Act, Issue, Post

TITLE_CHARACTERS = 90


def title_from(text: str, files: Sequence[Attachment] = ()) -> str:
    """A title for an issue that opens with this text, or with only these files."""
    words = without_handles(text[:2_000]).strip() or ", ".join(file.name for file in files)
    return shortened(words, TITLE_CHARACTERS) or "Untitled"


def add_issue(project: Project, title: str, thread: str | None, kind: str = "discussion") -> Issue:
    """The issue of a thread, which is stored if new. A direct conversation moves on to it."""
    records = project.records
    with records.atomically():
        if thread and (known := records.first(Issue, Issue.thread == thread)):
            return known
        records.add(issue := Issue(title=title, thread=thread, kind=kind))
        if project.channel.direct:
            records.change_project(current_issue_id=issue.id)
    return issue


async def open_issue(
    project: Project, title: str, opening: Message, root: Post, key: str, kind: str = "discussion"
) -> tuple[Issue, Post]:
    """Start a thread with the bot's `opening`, which carries `root`. Once for each key."""
    records, thread = project.records, None
    if project.channel.direct:
        messages = await project.send(None, opening, key)
    else:
        thread, messages = await delivery.open_thread(
            records, project.chat, project.channel, title, opening, key
        )
    if (known := post_carried_by(records, messages[0])) and (
        issue := records.get(Issue, known.issue_id)
    ):
        return issue, known
    with records.atomically():
        issue = add_issue(project, title, thread, kind)
        root.issue_id, root.act = issue.id, Act.ISSUE
        link_messages(records, add_post(records, root), None, messages)
    return issue, root
