"""Putting the text of a command on record as its person's post."""

from labmates.bot.conversation import in_order
from labmates.bot.events import Said
from labmates.bot.issues import add_issue, open_issue, title_from
from labmates.bot.recording import attach, post_by, record, record_echo
from labmates.bot.turn import Turn
from labmates.bot.views import Message
from labmates.errors import UsageError
from labmates.storage.discussion import add_post, link_messages, post_carried_by
from labmates.storage.tables.discussion import DELIBERATIONS, Act, Issue, Post


async def pose(turn: Turn, text: str, label: str = "") -> Post:
    """Store it in the turn's issue, or open one with it. What nobody saw typed is shown."""
    event, records = turn.event, turn.records
    if turn.issue:
        require_deliberation(turn.issue)
    async with in_order(turn.project, event.place, event.id):
        if isinstance(event, Said):
            turn.event = event.model_copy(update={"text": text})
            return await record(turn)
        if turn.issue and (before := records.last(Post, Post.issue_id == turn.issue.id)):
            echo = Message(text=text, label=label or turn.person.name)
            post = await record_echo(turn, echo, turn.issue.id, before.id)
        else:
            turn.issue, post = await open_with(turn, text)
        await attach(turn, post, event.attachments)
    return post


async def open_with(turn: Turn, text: str) -> tuple[Issue | None, Post]:
    """Open a new issue whose first post it is."""
    project, records = turn.project, turn.records
    title, root = title_from(text), post_by(turn.person, text)
    if not project.channel.direct:
        opening = Message(text=text, label=f"📌 Issue · from {turn.person.name}")
        return await open_issue(project, title, opening, root, turn.key)
    with records.atomically():
        if known := post_carried_by(records, turn.event.id):
            return records.get(Issue, known.issue_id), known
        issue = add_issue(project, title, thread=None)
        root.issue_id, root.act = issue.id, Act.ISSUE
        link_messages(records, add_post(records, root), None, [turn.event.id])
    return issue, root


def post_to_steer(turn: Turn) -> Post:
    """The post that a command is about. The turn moves to its issue."""
    post = turn.need_post()
    turn.issue = turn.records.get(Issue, post.issue_id)
    require_deliberation(turn.need_issue())
    return post


def require_deliberation(issue: Issue) -> None:
    """Refuse to steer a lesson or a writing session, which has its own order of turns."""
    if issue.kind not in DELIBERATIONS:
        raise UsageError("That works in a discussion, and this is not one. Open one with /new.")
