"""A project's records as a discussion to draw. No model is asked for anything."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from sqlalchemy import select

from labmates.bot.access import today
from labmates.bot.events import Place
from labmates.bot.features.maps.discussion import Author, Discussion, Node, Snippet, Standing
from labmates.bot.project import Project
from labmates.bot.views import shortened
from labmates.personas.acts import statuses
from labmates.personas.dossier import without_handles
from labmates.storage.tables.derived import Memory
from labmates.storage.tables.discussion import DELIBERATIONS, Act, Issue, Post, PostMessage, Vote

_PERSON, _FORMER_PERSONA = "#64748b", "#8a7f6d"
_PROJECT = 0
"""No post has this id, nor the negative ones of issues whose first post is gone."""
_SUMMARY_CHARACTERS = 140
_LATEST_MEMORIES = 1_000


async def discussion_of(project: Project, issue: Issue | None) -> Discussion:
    """One issue, or else the project without its lessons and writing sessions."""
    if issue is None:
        return await overview(project, project.records.all(Issue, Issue.kind.in_(DELIBERATIONS)))
    reading = await asyncio.to_thread(_Reading, project, [issue])
    nodes = tuple(reading.nodes)
    handles = {post.author for post in reading.posts if not post.human}
    memories = tuple(snippet for handle, snippet in reading.memories if handle in handles)
    return Discussion(f"{_name(project)} · {today(project)}", nodes, memories)


async def overview(project: Project, issues: Sequence[Issue]) -> Discussion:
    """These issues under their project, each branch hanging from the post that it grew from."""
    reading = await asyncio.to_thread(_Reading, project, issues)
    nodes = (Node(_PROJECT, None, title=_name(project)), *reading.nodes)
    return Discussion(today(project), nodes, tuple(snippet for _, snippet in reading.memories))


class _Reading:
    """Some issues' posts and the personas' memories, read in a few queries. It blocks."""

    def __init__(self, project: Project, issues: Sequence[Issue]) -> None:
        self._project, self._profiles = project, project.panel().profiles
        records, chosen = project.records, Post.issue_id.in_([issue.id for issue in issues])
        with records.atomically():
            self.posts = records.all(Post, chosen)
            votes = records.rows(select(Vote.post_id, Vote.value).join(Post).where(chosen))
            columns = PostMessage.post_id, PostMessage.thread, PostMessage.message
            messages = records.rows(
                select(*columns).join(Post).where(chosen).order_by(PostMessage.id)
            )
            memories = records.all(Memory, order=Memory.id.desc(), limit=_LATEST_MEMORIES)
        self._votes = Counter(map(tuple, votes))
        self._messages = {row.post_id: row for row in reversed(messages)}
        self._statuses = statuses(self.posts)
        self.nodes = list(self._nodes(issues))
        self.memories = [(memory.persona, self._snippet(memory)) for memory in reversed(memories)]

    def _nodes(self, issues: Sequence[Issue]) -> Iterator[Node]:
        posts_in = defaultdict(list)
        for post in self.posts:
            posts_in[post.issue_id].append(post)
        placed: set[int | None] = set()
        for issue in sorted(issues, key=lambda issue: issue.id):
            posts = posts_in[issue.id]
            opening = posts.pop(0) if posts and posts[0].act is Act.ISSUE else None
            heading = self._heading(issue, opening)
            for node in (heading, *map(self._node, posts)):
                above = _PROJECT if node is heading else heading.id
                yield node if node.parent in placed else replace(node, parent=above)
                placed.add(node.id)

    def _heading(self, issue: Issue, opening: Post | None) -> Node:
        node = self._node(opening) if opening else Node(-issue.id, None, act=Act.ISSUE)
        status: Standing = "decided" if issue.decision else node.status
        link = self._project.link_to(issue)
        return replace(
            node,
            title=issue.title,
            decision=issue.decision or "",
            status=status,
            link=link or node.link,
            issue=issue.id,
        )

    def _node(self, post: Post) -> Node:
        own_words = shortened(without_handles(post.text[:2_000]), _SUMMARY_CHARACTERS)
        author = Author(post.author_name, _PERSON, human=True)
        return Node(
            post.id,
            post.parent_id,
            author if post.human else self._persona(post.author, post.author_name),
            post.act,
            self._statuses[post.id].value,
            summary=post.summary or own_words or "(no text)",
            keywords=tuple(post.keywords),
            text=post.text,
            rationale=post.rationale or "",
            link=self._link(post),
            up=self._votes[post.id, 1],
            down=self._votes[post.id, -1],
        )

    def _link(self, post: Post) -> str | None:
        if (first := self._messages.get(post.id)) is None:
            return None
        place = Place(channel=self._project.channel, thread=first.thread)
        return self._project.chat.link(place, first.message)

    def _persona(self, handle: str, name: str) -> Author:
        profile = self._profiles.get(handle)
        return Author(profile.name, profile.colour) if profile else Author(name, _FORMER_PERSONA)

    def _snippet(self, memory: Memory) -> Snippet:
        author = self._persona(memory.persona, f"@{memory.persona}")
        return Snippet(
            memory.id, author, memory.kind, memory.text, max(memory.refines, default=None)
        )


def _name(project: Project) -> str:
    name = project.channel.name
    return (name or "This conversation") if project.channel.direct else f"#{name or 'channel'}"
