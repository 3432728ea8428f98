"""Reading and writing issues and posts."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import select

from labmates.storage.records import Records
from labmates.storage.tables.base import now
from labmates.storage.tables.derived import Summary
from labmates.storage.tables.discussion import Act, Issue, Post, PostMessage
from labmates.storage.tables.library import Paper

LONGEST_CHAIN = 30
LATEST_POSTS = 80


class Move(NamedTuple):
    """As much of a post as its status depends on."""

    id: int
    parent_id: int | None
    act: Act | None
    speaker: int | str


@dataclass(frozen=True)
class Thread:
    """The part of an issue that could matter to an answer to one of its posts."""

    root: Post
    chain: Sequence[Post]
    """The post's ancestors, nearest first. They lead back through any branching."""
    latest: Sequence[Post]
    """Newest first."""
    length: int
    summary: str | None


def add_post(records: Records, post: Post) -> Post:
    """Store a post, which makes its issue active."""
    with records.atomically():
        _forget_deleted(records, post)
        records.add(post)
        records.change_by_id(Issue, post.issue_id, active_at=now())
    return post


def _forget_deleted(records: Records, post: Post) -> None:
    """A parent or a paper may have been removed while a persona was thinking."""
    if post.parent_id and not records.has(Post, post.parent_id):
        post.parent_id = None
    for citation in post.citations:
        if not records.has(Paper, citation.paper_id):
            citation.paper_id = None


def link_messages(
    records: Records, post: Post, thread: str | None, messages: Sequence[str]
) -> bool:
    """Note which of the platform's messages carry a post. False if it has been deleted."""
    with records.atomically():
        if not records.has(Post, post.id):
            return False
        known = {link.message for link in records.all(PostMessage, PostMessage.post_id == post.id)}
        new = (message for message in messages if message not in known)
        records.add(*(PostMessage(post_id=post.id, message=m, thread=thread) for m in new))
    return True


def post_carried_by(records: Records, message: str | None) -> Post | None:
    """The post that a platform's message is, or is part of."""
    link = records.first(PostMessage, PostMessage.message == message) if message else None
    return records.get(Post, link.post_id) if link else None


def posts_of(records: Records, issue_id: int) -> list[Post]:
    """All of an issue's posts, oldest first."""
    return records.all(Post, Post.issue_id == issue_id)


def moves_in(records: Records, issue_id: int) -> list[Move]:
    """An issue's posts without their text, which is many times quicker to read."""
    query = select(Post.id, Post.parent_id, Post.act, Post.person_id, Post.author)
    return [
        Move(row.id, row.parent_id, row.act, row.person_id or row.author)
        for row in records.rows(query.where(Post.issue_id == issue_id).order_by(Post.id))
    ]


def thread_around(records: Records, post: Post) -> Thread:
    """Read an issue for an answer to `post`, at a cost that does not grow with its length."""
    in_issue = Post.issue_id == post.issue_id
    with records.atomically():
        latest = records.all(Post, in_issue, order=Post.id.desc(), limit=LATEST_POSTS)
        whole = len(latest) < LATEST_POSTS
        root = (latest[-1] if whole and latest else records.first(Post, in_issue)) or post
        known = {earlier.id: earlier for earlier in latest}
        chain: list[Post] = []
        child = post
        while child.parent_id and len(chain) < LONGEST_CHAIN:
            if not (parent := known.get(child.parent_id) or records.get(Post, child.parent_id)):
                break
            chain.append(child := parent)
        summary = (
            records.rows(select(Summary.text).where(Summary.issue_id == post.issue_id))
            if len(latest) > 1
            else []
        )
        length = len(latest) if whole else records.count(Post, in_issue)
    return Thread(root, chain, latest, length, summary[0].text if summary else None)
