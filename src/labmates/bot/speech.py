"""Posts without acts, such as a lesson's: stored together, then delivered in order."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from labmates.bot.events import BOT_HANDLE
from labmates.bot.posting import deliver
from labmates.bot.project import Project
from labmates.bot.views import Button, Speaker
from labmates.storage.discussion import add_post
from labmates.storage.records import Records
from labmates.storage.tables.base import now
from labmates.storage.tables.discussion import Issue, Post
from labmates.storage.tables.work import Reply, ReplyState


class Speech(NamedTuple):
    """What someone is about to say."""

    speaker: Speaker | None
    """None for the bot itself."""
    text: str
    made_from: Collection[int] = ()
    """The posts whose deletion takes it along."""


def store(records: Records, parent: Post, speeches: Sequence[Speech]) -> None:
    """Add the posts that answer `parent`."""
    with records.atomically():
        for speaker, text, made_from in speeches:
            handle, name = (speaker.handle, speaker.name) if speaker else (BOT_HANDLE, BOT_HANDLE)
            post = Post(author=handle, author_name=name, text=text)
            post.issue_id, post.parent_id = parent.issue_id, parent.id
            add_post(records, post)
            for source in records.all(Post, Post.id.in_(made_from)):
                reply = Reply(persona=handle, state=ReplyState.DELIVERED, finished_at=now())
                reply.issue_id, reply.question_id, reply.post_id = post.issue_id, source.id, post.id
                records.add(reply)


def answers_to(records: Records, parent: Post) -> list[Post]:
    """The posts that were stored in answer to this one."""
    return records.all(Post, Post.parent_id == parent.id, Post.person_id.is_(None))


async def deliver_answers(
    project: Project,
    issue: Issue,
    parent: Post,
    cast: Collection[Speaker],
    buttons: Sequence[Button] = (),
) -> None:
    """Send those that have not been sent, with the buttons under the last."""
    speakers = {speaker.handle: speaker for speaker in cast}
    posts = answers_to(project.records, parent)
    for post in posts:
        under = buttons if post is posts[-1] else ()
        await deliver(project, issue, post, speakers.get(post.author), under)
